"""Draw mazes and solutions."""

from ratmaze.render._text import TextStyle, text

__all__ = ["TextStyle", "text"]
