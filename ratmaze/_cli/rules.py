"""Moved; this name stays until its importers have switched."""

from ratmaze._cli.rule_flags import add_options

__all__ = ["add_options"]
