"""Write an image in the format that its file's suffix names."""

import io
from typing import TYPE_CHECKING, Any

from ratmaze._formats.file_io import Path, suffix_of, write_whole
from ratmaze._formats.picture.signatures import FORMATS
from ratmaze.errors import MazeValueError

if TYPE_CHECKING:
    import PIL.Image

_JPEG_QUALITY = 95  # Pillow's usual 75 smears a thin path


def format_for(file: Path) -> str:
    if (suffix := suffix_of(file)) not in FORMATS:
        raise MazeValueError(
            f"a picture's name must end in one of {', '.join(FORMATS)}, unlike {file}"
        )
    return FORMATS[suffix]


def save_image(image: "PIL.Image.Image", file: Path) -> None:
    kind, stream = format_for(file), io.BytesIO()
    options: dict[str, Any] = {"quality": _JPEG_QUALITY} if kind in ("JPEG", "WEBP") else {}
    image.save(stream, kind, **options)
    write_whole(file, stream.getvalue())
