from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ratmaze import Direction, Maze, MazeTypeError, MazeValueError, Walk, explore, parse
from support.judge import Rules
from support.strategies import any_mazes

CORRIDOR = parse("S..\n##G")


def pace(rat):
    """Go back and forth without end."""
    while True:
        rat.move("R")
        rat.move("L")


@given(any_mazes(side=5), st.randoms(use_true_random=True))
def test_the_rat_can_make_exactly_the_moves_that_the_judge_allows(maze, rng):
    rules = Rules(maze.replace(portals=None))  # a rat never takes a portal
    positions = [maze.start]

    def wander(rat):
        assert (rat.shape, rat.goals) == (maze.shape, maze.goals)
        for _ in range(20):
            here = positions[-1]
            assert (rat.position, rat.at_goal) == (here, here in maze.goals)
            direction = rng.choice(list(Direction))
            targets = rules.neighbors(here, [direction.value])
            assert rat.can_move(direction) == bool(targets)
            if targets:
                rat.move(direction)
                positions.extend(targets)
                assert rat.heading is direction
            else:
                with pytest.raises(MazeValueError, match=f"^step {len(positions)}: "):
                    rat.move(direction)

    walk = explore(maze, wander)
    assert walk == Walk(maze, positions)


@pytest.mark.parametrize(
    ("letters", "cause"),
    [
        ("RD", r"step 2: the rat cannot move DOWN from \(0, 1\), because \(1, 1\) is a wall"),
        ("RU", "that is the edge of the maze"),
        ("RL", "rules of movement forbid it"),
    ],
)
def test_an_illegal_move_names_its_cause_and_the_advice_works(letters, cause):
    def script(rat):
        for letter in letters:
            rat.move(letter)

    maze = CORRIDOR.replace(directions="RDU")
    with pytest.raises(MazeValueError, match=f"{cause}.* max_steps=1 "):
        explore(maze, script)
    assert explore(maze, script, max_steps=1).positions == [(0, 0), (0, 1)]


def test_the_steps_run_out():
    walk = explore(CORRIDOR, pace, max_steps=5)
    assert str(walk).endswith("used up its limit of 5 steps at (0, 1), without reaching a goal.")
    assert explore(CORRIDOR, pace, max_steps=0).positions == [(0, 0)]
    assert explore(CORRIDOR, "tremaux", max_steps=3)
    assert [explore(Maze.blank(side, 2), pace).steps for side in (1, 5)] == [200, 1000]


def test_a_strategy_that_catches_errors_still_runs_out_of_steps():
    def stubborn(rat):
        for _ in range(100):
            try:
                pace(rat)
            except Exception:
                pytest.fail("the limit was caught as an error")

    assert explore(CORRIDOR, stubborn, max_steps=4).steps == 4


def test_a_strategy_that_never_moves_is_stopped():
    def shut_in(rat):
        while not rat.at_goal:
            if rat.can_move("R"):
                rat.move("R")

    assert str(explore(CORRIDOR, shut_in)).endswith(
        "The rat took 2 steps to (0, 2), where its strategy looped without moving."
    )


def test_the_walk_goes_on_past_a_goal_and_does_not_change_afterwards():
    rats = []

    def there_and_back(rat):
        rats.append(rat)
        for letter in "RRDU":
            rat.move(letter)

    walk = explore(CORRIDOR, there_and_back)
    rats[0].move("L")
    assert repr(rats[0]) == "<Rat at (0, 1), heading LEFT>"
    assert (bool(walk), walk.steps, walk.solution.steps) == (False, 4, 3)


def test_the_rat_begins_facing_an_opening():
    headings = []
    for text in "#S#\n#G#", "G#\n#S":
        explore(parse(text), lambda rat: headings.append(rat.heading))
    assert headings == [Direction.DOWN, Direction.RIGHT]


def yields_moves(rat):
    yield "R"


async def awaits_moves(rat):
    rat.move("R")


async def awaits_and_yields_moves(rat):
    yield "R"


class YieldsMoves:
    def __call__(self, rat):
        yield "R"


@pytest.mark.parametrize(
    "strategy", [yields_moves, awaits_moves, awaits_and_yields_moves, YieldsMoves()]
)
def test_a_strategy_whose_body_would_never_run_is_refused(strategy):
    with pytest.raises(MazeTypeError, match="would never run"):
        explore(CORRIDOR, strategy)


@pytest.mark.parametrize("moves", ["R", Direction.RIGHT, "RRD", [Direction.RIGHT, "R"]])
def test_a_strategy_that_returns_its_moves_is_told_to_make_them(moves):
    with pytest.raises(MazeTypeError, match=r"never moved the rat.*call rat\.move\(\)"):
        explore(CORRIDOR, lambda rat: moves)

    def moves_and_returns(rat):
        rat.move("R")
        return moves

    assert explore(CORRIDOR, moves_and_returns).steps == 1


@pytest.mark.parametrize("result", [None, False, "gave up", [], [(0, 0)]])
def test_any_other_result_is_ignored(result):
    assert explore(CORRIDOR, lambda rat: result).steps == 0


def test_a_strategy_that_retries_an_illegal_move_is_stopped(monkeypatch):
    def retries(rat):
        for _ in range(100):
            with suppress(MazeValueError):
                rat.move("U")

    monkeypatch.setattr("ratmaze.walking.rat._MAX_LOOKS_PER_STEP", 10)
    assert str(explore(CORRIDOR, retries)).endswith("looped without moving.")


def test_a_bare_except_does_not_hide_that_the_steps_ran_out():
    def catches_everything(rat):
        while not rat.at_goal:
            with suppress(BaseException):
                pace(rat)

    assert "used up its limit of 4" in str(explore(CORRIDOR, catches_everything, max_steps=4))


def test_bad_arguments():
    with pytest.raises(MazeValueError, match="one of 'left-hand', "):
        explore(CORRIDOR, "wall-follower")
    with pytest.raises(MazeTypeError, match="takes a Rat"):
        explore(CORRIDOR, None)
    with pytest.raises(MazeValueError, match="max_steps must be at least 0"):
        explore(CORRIDOR, pace, max_steps=-1)
    with pytest.raises(MazeTypeError, match=r"pass Maze\(grid\)"):
        explore([[0, 0]], pace)
    with pytest.raises(MazeValueError, match="no goal"):
        explore(CORRIDOR.replace(goal=None), pace)
    with pytest.raises(MazeValueError, match="letters R, D, L and U, not 'N'"):
        explore(CORRIDOR, lambda rat: rat.move("N"))
    with pytest.raises(MazeTypeError, match=r"not \(0, 1\)"):
        explore(CORRIDOR, lambda rat: rat.can_move((0, 1)))
