"""Draw mazes, solutions, distance maps and walks, and replay them step by step."""

import sys
from types import ModuleType
from typing import NoReturn

from ratmaze.errors import MazeTypeError
from ratmaze.render.characters import TextStyle, text
from ratmaze.render.replay.animation import Animation, animation
from ratmaze.render.stills import image, svg
from ratmaze.render.theme import Theme

__all__ = ["Animation", "TextStyle", "Theme", "animation", "image", "svg", "text"]


class _RenderModule(ModuleType):
    """``render(solution)`` is a natural first guess, so its error names the right calls."""

    def __call__(self, *_args: object, **_options: object) -> NoReturn:
        raise MazeTypeError(
            "render is a module, not a function; call render.text(solution), "
            'render.svg(solution) or save(solution, "maze.png")'
        )


sys.modules[__name__].__class__ = _RenderModule
