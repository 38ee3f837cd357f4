"""The hooks with which Jupyter shows a maze, or a result, as a picture."""

from typing import Any


class NotebookPicture:
    """A mixin for the classes that a notebook shows as a picture."""

    __slots__ = ()

    def _repr_svg_(self: Any) -> str | None:
        from ratmaze.render.stills import notebook_svg

        return notebook_svg(self)

    def _repr_png_(self: Any) -> bytes | None:
        from ratmaze.render.stills import notebook_png

        return notebook_png(self)
