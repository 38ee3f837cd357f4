"""Other people's text files, solved with the command as their owners would solve them."""

import json
import re
import shlex
from typing import NamedTuple

import attrs
import pytest

from ratmaze._cli import main
from support.data import SHARED, needs_shared

pytestmark = needs_shared


def read_answers(name):
    return json.loads((SHARED / name).read_text()) if SHARED.is_dir() else {}


WILD = {f"wild/{name}": answer for name, answer in read_answers("wild.json").items()}
WILD = {name: answer for name, answer in WILD.items() if name.startswith("wild/t")}
OTHERS = {
    name: answer
    for name, answer in read_answers("answers.json").items()
    if name.startswith(("text/", "micromouse/"))
}
ANSWERS = WILD | OTHERS
NOT_GRIDS = [name for name, answer in WILD.items() if answer.get("no_grid")]
# Its walls have no corners, and its answer is a route that slips through them.
ART_WITHOUT_POSTS = "wild/t08.txt"


@attrs.frozen(kw_only=True)
class Knowledge:
    """What a file's owner knows about it (model-labelled). Any other symbol is floor."""

    wall: tuple = ("#",)
    start_mark: str = "S"
    goal_mark: str = "G"
    start: str | None = None
    goal: str | None = None
    one_is_open: bool = False

    def flag_for(self, symbol):
        if symbol in self.wall:
            return "--wall"
        marks = {self.start_mark: "--start-mark", self.goal_mark: "--goal-mark"}
        return marks.get(symbol, "--open")


# Each file that needs advice. All other files must be solved at once.
KNOWLEDGE = {
    "wild/t01.txt": Knowledge(wall=("X",), start_mark="p"),
    "wild/t03.txt": Knowledge(goal_mark="E"),
    "wild/t07.txt": Knowledge(start_mark="o", goal_mark="*"),
    "wild/t12.txt": Knowledge(start="0,18"),
    "wild/t14.txt": Knowledge(),
    "wild/t17.txt": Knowledge(start="1,1", goal="8,8"),
    "wild/t21.txt": Knowledge(wall=("-1",), start_mark="1", goal_mark="2"),
    "wild/t23.txt": Knowledge(wall=("+", "-", "|"), start_mark="X", goal_mark="#"),
    "wild/t30.txt": Knowledge(one_is_open=True, start="0,3"),
    "text/bin_spaces_E_is_entrance.txt": Knowledge(start="0,3", goal="8,4"),
    "text/bin_spaces_bare.txt": Knowledge(goal="3,2"),
    "text/bin_spaces_re_header.txt": Knowledge(wall=("1",), start_mark="r", goal_mark="e"),
    "text/c_braces_one_is_open.csv": Knowledge(one_is_open=True),
    "text/csv_0123_trailing_comma.csv": Knowledge(wall=("1",), start_mark="2", goal_mark="3"),
    "text/csv_200_201_header.txt": Knowledge(wall=("1",), start_mark="200", goal_mark="201"),
    "text/dot_SG_utf16_bom.txt": Knowledge(),
    "text/emoji_solved.txt": Knowledge(wall=("🧱",), start_mark="🚩", goal_mark="🏁"),
    "text/hash_dot_e_is_entrance.txt": Knowledge(start_mark="e", goal_mark="x"),
    "text/hash_zero_open_prose_tail.txt": Knowledge(start_mark="A", goal_mark="Z"),
    "text/pylist_multiline_0to6.txt": Knowledge(wall=("1",), start_mark="2", goal_mark="3"),
    "text/spaced_rat_cheese_header.txt": Knowledge(start_mark="R", goal_mark="C"),
    "text/spaced_rat_cheese_header_swapped.txt": Knowledge(start_mark="R", goal_mark="C"),
    "text/star_coords_header.txt": Knowledge(start="2,0", goal="2,6"),
    "text/star_legend_header.txt": Knowledge(wall=("*",), start_mark="1", goal_mark="2"),
    "text/zero_is_wall_space_open.txt": Knowledge(wall=("0",), start="0,0", goal="40,40"),
}


class Result(NamedTuple):
    steps: int | None
    error: str


@pytest.fixture
def solve(capsys):
    def solve(file, flags=()):
        main(["solve", str(file), "--shortest", "--json", *flags])
        out, error = capsys.readouterr()
        return Result(json.loads(out)["steps"] if out else None, error.strip())

    return solve


def advised_legend(error, knowledge):
    """The legend of the error, completed with the symbols that it asks for."""
    advice = re.search(r"add (?:each of )?('.*') to its role in (.*)", error)
    if not advice:
        return []
    symbols = {}
    words = shlex.split(advice[2])
    for flag, value in zip(words[::2], words[1::2], strict=True):
        if value != "SYMBOLS":
            assert {knowledge.flag_for(symbol) for symbol in value} == {flag}, "a wrong role"
            symbols[flag] = list(value)
    for symbol in re.findall(r"'(.+?)'(?:, |$)", advice[1]):
        symbols.setdefault(knowledge.flag_for(symbol), []).append(symbol)
    return [f"{flag}={as_flag_value(tokens)}" for flag, tokens in symbols.items()]


def as_flag_value(tokens):
    are_characters = all(len(token) == 1 for token in tokens)
    return "".join(tokens) if are_characters else ",".join(tokens) + ","


def advised_flags(error, knowledge):
    flags = advised_legend(error, knowledge)
    if encoding := re.search(r"--encoding (\S+)", error):
        flags += ["--encoding", encoding[1]]
    if knowledge.one_is_open:
        error = error[error.index("--wall 0") :]
        flags += ["--wall", "0"]
    for flag, position in ("--start", knowledge.start), ("--goal", knowledge.goal):
        if position and f"{flag} R,C" in error:
            flags += [flag, position]
    return flags


def without_advised_lines(data, error):
    lines = data.splitlines(keepends=True)
    if removal := re.search(r"remove lines? (\d+)(?: to (\d+))?", error):
        del lines[int(removal[1]) - 1 : int(removal[2] or removal[1])]
    return b"".join(lines)


@pytest.mark.parametrize("name", [name for name in WILD if WILD[name]["flags"] is not None])
def test_the_known_flags_give_the_answer(solve, name):
    assert solve(SHARED / name, WILD[name]["flags"]) == (WILD[name]["steps"], "")


@pytest.mark.parametrize("name", sorted(ANSWERS.keys() - {*NOT_GRIDS, ART_WITHOUT_POSTS}))
def test_a_file_is_solved_at_once_or_after_following_one_error(solve, tmp_path, name):
    answer = ANSWERS[name]
    if name not in KNOWLEDGE:
        # The answer may be for other ends than the file's own.
        ends = [f"--{end}={row},{col}" for end, (row, col) in answer.get("options", {}).items()]
        assert solve(SHARED / name, ends) == (answer["steps"], "")
        return
    error = solve(SHARED / name).error
    assert error
    copy = tmp_path / (SHARED / name).name
    copy.write_bytes(without_advised_lines((SHARED / name).read_bytes(), error))
    assert solve(copy, advised_flags(error, KNOWLEDGE[name])) == (answer["steps"], "")


@pytest.mark.parametrize("name", NOT_GRIDS)
def test_another_format_gets_no_advice_on_symbols(solve, name):
    error = solve(SHARED / name).error
    assert "does not look like a grid" in error
    assert "--" not in error


def test_walls_without_corners_are_read_once_the_corners_are_drawn(solve, tmp_path):
    error = solve(SHARED / ART_WITHOUT_POSTS).error
    assert "draw + at each corner" in error
    size, *rows = (SHARED / ART_WITHOUT_POSTS).read_text().splitlines()
    rows[::2] = ["+" + "+".join(row[1::2]) + "+" for row in rows[::2]]
    (copy := tmp_path / "maze.txt").write_text("\n".join([size, *rows]))
    flags = advised_flags(solve(copy).error, Knowledge(goal_mark="F"))
    assert solve(copy, flags) == (40, "")  # the whole spiral: 20 moves between rooms


def test_a_legend_does_not_turn_lines_of_numbers_into_rows(solve):
    flags = ["--wall", "1", "--open", " 08", "--start", "1,1", "--goal", "8,8"]
    assert "remove lines" in solve(SHARED / "wild/t17.txt", flags).error


def test_a_flag_that_names_the_comma_is_not_asked_for_again(solve):
    assert "there are 2 starts" in solve(SHARED / "wild/t12.txt", ["--open", ".,"]).error
