"""Draw mazes, solutions and distance maps, and replay a search."""

from ratmaze.render.bitmap import image
from ratmaze.render.characters import TextStyle, text
from ratmaze.render.replay.animation import Animation, animation
from ratmaze.render.theme import Theme
from ratmaze.render.vector import svg

__all__ = ["Animation", "TextStyle", "Theme", "animation", "image", "svg", "text"]
