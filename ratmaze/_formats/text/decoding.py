"""Moved; this name stays until its importers have switched."""

from ratmaze._formats.text.text_files import UTF_8, read_contents

__all__ = ["UTF_8", "read_contents"]
