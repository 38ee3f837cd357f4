"""Draw mazes, solutions and distance maps, and replay a search."""

from ratmaze.render._animation import Animation, animation
from ratmaze.render._image import image
from ratmaze.render._svg import svg
from ratmaze.render._text import TextStyle, text
from ratmaze.render._theme import Theme

__all__ = ["Animation", "TextStyle", "Theme", "animation", "image", "svg", "text"]
