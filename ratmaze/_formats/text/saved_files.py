"""Files that `save` wrote, and that the usual rules would read differently or refuse.

Every release must open the files of every earlier one. Two kinds of file need this module: one
column in the "blocks" style, and a drawing whose floor is spaces. Both are mazes without walls, and
are recognized only if the file has exactly the form that `save` gives it.
"""

import re

from ratmaze._formats.text.sheet import Sheet

# The "blocks" style draws each cell two characters wide, so this is one column and not two.
_COLUMN_OF_BLOCKS = re.compile(r"(?:[SG] \n)++")
_ENDS_ON_BLANK_FLOOR = re.compile(r"[ \nSGEFAB]++(?<=\n)", re.IGNORECASE)
_USUAL_ENDS = "S", "G", "GS", "ES", "FS", "AB"  # each in alphabetical order


def as_plain_drawing(text: str) -> str:
    """Rewrite those two kinds of file so that the usual rules read them. Keep any other text."""
    if _COLUMN_OF_BLOCKS.fullmatch(text):
        return text.replace(" ", "")
    # With TextStyle(open=" "), an S in column 0 and a G in column 4 would look like a table.
    if _ENDS_ON_BLANK_FLOOR.fullmatch(text):
        drawing = Sheet(text, text.removesuffix("\n"))
        ends = "".join(sorted(map(str.upper, drawing.symbols - {" "})))
        if len(drawing.lengths) == 1 and ends in _USUAL_ENDS:
            return text.replace(" ", ".")
    return text
