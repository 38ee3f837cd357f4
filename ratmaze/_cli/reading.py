"""Moved; this name stays until its importers have switched."""

from ratmaze._cli.input_flags import add_options, read

__all__ = ["add_options", "read"]
