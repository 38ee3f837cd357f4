"""Moved; this name stays until its importers have switched."""

from ratmaze._cli.flag_advice import in_flags

__all__ = ["in_flags"]
