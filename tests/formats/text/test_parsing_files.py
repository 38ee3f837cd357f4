import gzip
import io
import zipfile

import numpy as np
import pytest

from ratmaze import ParseError, load


def test_a_binary_file_is_not_blamed_on_its_encoding():
    np.save(array := io.BytesIO(), np.eye(2))
    with zipfile.ZipFile(workbook := io.BytesIO(), "w") as archive:
        archive.writestr("sheet.xml", "S.G")
    for data in array.getvalue(), workbook.getvalue(), gzip.compress(b"S.G"), b"%PDF-1.4\n%\xe2":
        with pytest.raises(ParseError, match="binary file") as caught:
            load(io.BytesIO(data))
        assert "encoding" not in str(caught.value)


@pytest.mark.parametrize(
    ("saved", "advised"), [("utf-16", "utf-16"), ("utf-16-le", "utf-16"), ("cp1252", "cp1252")]
)
def test_the_encoding_that_is_advised_reads_the_file(saved, advised):
    data = "Maze\N{NO-BREAK SPACE}two\nS.G".encode(saved)
    with pytest.raises(ParseError, match=f"encoding='{advised}'"):
        load(io.BytesIO(data))
    assert str(load(io.BytesIO(data), encoding=advised)) == "S.G"


def test_an_encoding_that_failed_is_not_advised_again():
    with pytest.raises(ParseError, match=r"not cp1252 text.*encoding=$"):
        load(io.BytesIO(b"S\x81G"), encoding="cp1252")
