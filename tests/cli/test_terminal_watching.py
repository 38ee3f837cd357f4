import time

import pytest

LOOP = "S....\n.###.\nG...."
HIDE, SHOW = "\x1b[?25l", "\x1b[?25h"


@pytest.mark.parametrize("line", ["--seed 3", "--seed 3 --solver a-star", "solve - --explored"])
def test_without_a_terminal_only_the_end_is_printed(run, line):
    assert run(f"{line} --watch") == run(line)


@pytest.mark.parametrize(
    ("solver", "verdict"),
    [
        ("depth-first", "a path: 10"),
        ("breadth-first", "a path: 2"),
        ("BFS", "a path: 2"),
        ("a-star", "a shortest path: 2"),
        ("shortest", "a shortest path: 2"),
    ],
)
def test_the_solver_is_picked_by_name_before_or_after_the_command(run, solver, verdict):
    assert f"Found {verdict} steps" in run(f"solve - --solver {solver}")[1]
    assert f"Found {verdict} steps" in run(f"--solver {solver} solve -")[1]


def test_a_frame_for_each_event(run, clock):
    status, out, _ = run("solve - --watch --solver bfs")
    frames = out.split(HIDE)[1:]
    assert (status, len(frames), out.count(SHOW)) == (0, 11, 11)
    assert "Queue: 1" in frames[0]
    assert "2 steps, cost 2" in frames[-1]
    assert out.endswith(f"{SHOW}\r\x1b[A\x1b[A\x1b[JFound a path: 2 steps from (0, 0) to (2, 0).\n")
    assert f"\x1b[{frames[0].count(chr(10))}A" in frames[1]


@pytest.mark.parametrize("line", ["--watch", "solve - --watch", "--watch solve - --shortest"])
def test_any_size_plays_in_a_few_seconds(run, clock, line):
    status, out, _ = run(line, "\n".join(["." * 200] * 200))
    assert status == 0
    assert 3.9 < sum(clock) < 4.1
    assert ("Too large for the window" in out) == ("solve" in line)


@pytest.mark.parametrize(("speed", "seconds", "frames"), [("0.5", 20, 11), ("inf", 0.04, 2)])
def test_the_speed_is_in_events_a_second(run, clock, speed, seconds, frames):
    out = run(f"solve - --watch --solver bfs --speed {speed}")[1]
    assert (sum(clock), out.count(HIDE)) == (pytest.approx(seconds), frames)


def test_a_maze_that_did_not_fit_is_printed_whole_at_the_end(run, clock):
    run("generate 12x20 --seed 1 -o m.txt")
    assert run("solve m.txt --watch")[1].endswith(run("solve m.txt")[1])


def test_the_classic_maze_leaves_room_for_the_verdict_and_the_prompt(run, clock):
    frame, verdict = run("--watch --seed 123456789")[1].split(HIDE)[-1].split(SHOW)
    assert "Too large" not in frame
    assert frame.count("\n") - verdict.count("\x1b[A") + verdict.count("\n") == 23


def test_the_order_runs_the_second_classic_program(run):
    out = run("solve - --order ulrd --style matrix", "1111\n1001\n1001\n1111")[1]
    assert out.startswith("1 1 1 1\n1 * * 1\n1 0 * 1\n")
    assert "a path: 2 steps" in run("--order D solve -")[1]


def test_a_slow_terminal_misses_frames_but_not_the_last(run, clock, monkeypatch):
    monkeypatch.setattr(time, "sleep", lambda seconds: clock.append(60))
    out = run("solve - --watch")[1]
    assert out.count(HIDE) == 2
    assert "The stack holds the path" in out


def test_ctrl_c_leaves_the_cursor_showing(run, clock, monkeypatch):
    def sleep(seconds):
        if seconds:
            raise KeyboardInterrupt

    monkeypatch.setattr(time, "sleep", sleep)
    status, out, err = run("solve - --watch --color")
    assert (status, err) == (130, "ratmaze: interrupted\n")
    assert out.endswith(f"{SHOW}\n")


def test_no_route_is_watched_too(run, clock):
    status, out, _ = run("solve - --watch", "S.#G")
    assert (status, "2 cells taken, no route" in out) == (1, True)


def test_watching_and_saving(run, clock, tmp_path):
    assert "██" in run("solve - --watch --style blocks --color -o a.svg")[1]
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
    assert run(f"solve - -o a.html {options}")[0] == 0
    assert f"<title>{name}</title>" in (tmp_path / "a.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("line", "words"),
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
def test_options_that_do_not_go_together(run, line, words):
    status, out, err = run(line)
    assert (status, out, words in err) == (2, "", True)


@pytest.mark.parametrize(("columns", "before"), [("80", ".\n"), ("120", ". ")])
@pytest.mark.parametrize("watch", ["", "--watch"])
def test_a_terminal_does_not_break_the_seed(run, clock, monkeypatch, watch, columns, before):
    monkeypatch.setenv("COLUMNS", columns)
    out = run(f"{watch} --seed 123456789")[1]
    assert out.endswith(f"{before}Repeat this maze with --seed 123456789\n")
