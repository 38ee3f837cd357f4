"""``--watch``, and the options that choose the search that it plays."""

import time

import pytest

# Each frame begins with the first of these codes, and ends with the second.
HIDE_CURSOR = "\x1b[?25l"
SHOW_CURSOR = "\x1b[?25h"


@pytest.mark.parametrize("line", ["--seed 3", "--seed 3 --solver a-star", "solve - --explored"])
def test_without_a_terminal_only_the_end_is_printed(run, line):
    assert run(f"{line} --watch") == run(line)


@pytest.mark.parametrize(
    ("solver", "outcome"),
    [
        ("depth-first", "a path: 10"),
        ("breadth-first", "a path: 2"),
        ("BFS", "a path: 2"),
        ("a-star", "a shortest path: 2"),
        ("shortest", "a shortest path: 2"),
    ],
)
def test_the_solver_is_picked_by_name_before_or_after_the_command(run, solver, outcome):
    assert f"Found {outcome} steps" in run(f"solve - --solver {solver}").out
    assert f"Found {outcome} steps" in run(f"--solver {solver} solve -").out


def test_a_frame_for_each_event(run, fake_terminal):
    result = run("solve - --watch --solver bfs")
    frames = result.out.split(HIDE_CURSOR)[1:]
    assert result.status == 0
    assert len(frames) == 11
    assert result.out.count(SHOW_CURSOR) == 11
    assert "Queue: 1" in frames[0]
    assert "2 steps, cost 2" in frames[-1]
    assert result.out.endswith(
        f"{SHOW_CURSOR}\r\x1b[A\x1b[A\x1b[JFound a path: 2 steps from (0, 0) to (2, 0).\n"
    )
    lines_to_move_up = frames[0].count("\n")
    assert f"\x1b[{lines_to_move_up}A" in frames[1]


@pytest.mark.parametrize("line", ["--watch", "solve - --watch", "--watch solve - --shortest"])
def test_any_size_plays_in_a_few_seconds(run, fake_terminal, line):
    result = run(line, "\n".join(["." * 200] * 200))
    assert result.status == 0
    assert 3.9 < sum(fake_terminal.sleeps) < 4.1
    assert ("Too large for the window" in result.out) == ("solve" in line)


@pytest.mark.parametrize(("speed", "seconds", "frames"), [("0.5", 20, 11), ("inf", 0.04, 2)])
def test_the_speed_is_in_events_a_second(run, fake_terminal, speed, seconds, frames):
    out = run(f"solve - --watch --solver bfs --speed {speed}").out
    assert sum(fake_terminal.sleeps) == pytest.approx(seconds)
    assert out.count(HIDE_CURSOR) == frames


def test_a_maze_that_did_not_fit_is_printed_whole_at_the_end(run, fake_terminal):
    run("generate 12x20 --seed 1 -o m.txt")
    assert run("solve m.txt --watch").out.endswith(run("solve m.txt").out)


def test_the_classic_maze_leaves_room_for_the_outcome_and_the_prompt(run, fake_terminal):
    frame, outcome = run("--watch --seed 123456789").out.split(HIDE_CURSOR)[-1].split(SHOW_CURSOR)
    assert "Too large" not in frame
    cursor_line = frame.count("\n") - outcome.count("\x1b[A") + outcome.count("\n")
    assert cursor_line == 23  # the last of the 24 lines


def test_order_sets_the_directions_that_depth_first_tries_first(run):
    out = run("solve - --order ulrd --style matrix", "1111\n1001\n1001\n1111").out
    assert out.startswith("1 1 1 1\n1 * * 1\n1 0 * 1\n")
    assert "a path: 2 steps" in run("--order D solve -").out


def test_a_slow_terminal_misses_frames_but_not_the_last(run, fake_terminal, monkeypatch):
    monkeypatch.setattr(time, "sleep", lambda seconds: fake_terminal.sleeps.append(60))
    out = run("solve - --watch").out
    assert out.count(HIDE_CURSOR) == 2
    assert "The stack holds the path" in out


def test_ctrl_c_leaves_the_cursor_showing(run, fake_terminal, monkeypatch):
    def sleep(seconds):
        if seconds:
            raise KeyboardInterrupt

    monkeypatch.setattr(time, "sleep", sleep)
    result = run("solve - --watch --color")
    assert result.status == 130
    assert result.err == "ratmaze: interrupted\n"
    assert result.out.endswith(f"{SHOW_CURSOR}\n")


def test_no_route_is_watched_too(run, fake_terminal):
    result = run("solve - --watch", "S.#G")
    assert result.status == 1
    assert "2 cells taken, no route" in result.out


def test_watching_and_saving(run, fake_terminal, tmp_path):
    assert "██" in run("solve - --watch --style blocks --color -o a.svg").out
    assert (tmp_path / "a.svg").read_text().startswith("<svg")


@pytest.mark.parametrize(
    ("options", "name"),
    [
        ("--solver bfs", "Breadth first"),
        ("--shortest", "Breadth first"),
        ("--shortest --diagonals always", "A*"),
    ],
)
def test_a_saved_replay_shows_the_search_that_ran(run, tmp_path, options, name):
    assert run(f"solve - -o a.html {options}").status == 0
    assert f"<title>{name}</title>" in (tmp_path / "a.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("solve - --watch --json", "--watch does not apply to --json"),
        ("solve - --shortest --solver bfs", "give one of them"),
        ("solve - --solver greedy", "breadth-first"),
        ("solve - --shortest --order UL", "--order applies only to --solver depth-first"),
        ("--order NESW", "the letters R, D, L and U"),
        ("--speed 2", "--speed needs --watch"),
        ("solve - --watch --speed 0", "--speed must be at least"),
        ("solve - --watch --speed nan", "--speed must be at least"),
        ("--speed 2 book 1 -o b.pdf", "--speed does not apply to book"),
        ("--solver bfs generate", "--solver does not apply to generate"),
    ],
)
def test_options_that_do_not_go_together(run, line, message):
    result = run(line)
    assert result.status == 2
    assert result.out == ""
    assert message in result.err


@pytest.mark.parametrize(("columns", "before"), [("80", ".\n"), ("120", ". ")])
@pytest.mark.parametrize("watch", ["", "--watch"])
def test_a_terminal_does_not_wrap_the_line_inside_the_seed(
    run, fake_terminal, monkeypatch, watch, columns, before
):
    monkeypatch.setenv("COLUMNS", columns)
    out = run(f"{watch} --seed 123456789").out
    assert out.endswith(f"{before}Repeat this maze with --seed 123456789\n")
