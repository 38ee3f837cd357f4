import os
import stat

import pytest

from ratmaze import Maze, save


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="it needs a named pipe")
def test_a_pipe_is_written_into_and_stays_a_pipe(tmp_path):
    os.mkfifo(pipe := tmp_path / "maze.txt")
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    save(Maze.blank(1, 3), pipe)
    assert os.read(reader, 99) == b"S.G\n"
    assert stat.S_ISFIFO(pipe.stat().st_mode)
    os.close(reader)
