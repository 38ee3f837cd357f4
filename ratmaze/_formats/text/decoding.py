"""From the contents of a file that is not a picture to its maze."""

from ratmaze._core.advice import Message, Option
from ratmaze._formats.text.legend import Legend
from ratmaze._formats.text.parsing import parse
from ratmaze.errors import MazeValueError, ParseError
from ratmaze.maze import Maze, MazeOptions

UTF_8 = "utf-8-sig"  # with or without a byte-order mark


def read_contents(
    data: bytes | str, suffix: str, encoding: str, legend: Legend | None, options: MazeOptions
) -> Maze:
    if suffix in (".svg", ".html"):
        raise ParseError(f"{suffix} is written but not read; keep the maze as .json, .txt or .png")
    if isinstance(data, bytes):
        data = _decode(data, encoding)
    elif encoding != UTF_8:
        raise MazeValueError(
            Message("this file is open as text already; pass ", Option("encoding"), " to open()")
        )
    return parse(data, legend=legend, **options)


def _decode(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        before = error.object[: error.start]
        raise ParseError(
            Message(
                f"the file is not {encoding.removesuffix('-sig')} text; pass the encoding that it "
                "was saved in, such as ",
                Option("encoding", "utf-16"),
                " or ",
                Option("encoding", "cp1252"),
            ),
            before.count(b"\n") + 1,
            len(before) - before.rfind(b"\n"),
        ) from None
    except (LookupError, TypeError, ValueError):
        raise MazeValueError(
            Message(Option("encoding", encoding), " is no text encoding")
        ) from None
