"""Moved; this name stays until its importers have switched."""

from ratmaze._formats.json_documents import outcome, write_document

__all__ = ["outcome", "write_document"]
