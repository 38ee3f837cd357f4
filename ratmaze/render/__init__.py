"""Draw mazes, solutions and distance maps, and replay a search."""

from ratmaze.render.characters import TextStyle, text
from ratmaze.render.replay.animation import Animation, animation
from ratmaze.render.stills import image, svg
from ratmaze.render.theme import Theme

__all__ = ["Animation", "TextStyle", "Theme", "animation", "image", "svg", "text"]
