import math
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ratmaze import RatMazeError, generate, solve
from support.judge import reachable
from support.strategies import seeds


@given(st.integers(1, 30), st.integers(1, 30), st.floats(0, 1), seeds)
def test_solvable_at_every_density(rows, cols, density, seed):
    maze = generate.scatter(rows, cols, density=density, solvable=True, seed=seed)
    assert (maze.start, maze.goals) == ((0, 0), ((rows - 1, cols - 1),))
    assert maze.goals[0] in reachable(maze)


@pytest.mark.parametrize("density", [0, 0.001, 0.3, 0.502, 0.999, 1])
def test_the_density_is_not_rounded(density):
    cells = 2000 * 2000
    walls = cells - generate.scatter(2000, 2000, density=density, seed=1).open_count
    assert abs(walls - cells * density) <= 2 + 4 * math.sqrt(cells * density * (1 - density))


def test_about_half_of_the_default_mazes_have_a_route():
    assert generate.scatter().shape == (20, 60)
    assert 130 < sum(bool(solve(generate.scatter(seed=seed))) for seed in range(400)) < 270


def test_seeds():
    assert generate.scatter(seed=5) == generate.scatter(seed=random.Random(5))
    assert len({generate.scatter(seed=seed) for seed in (5, -5, 6, None, None)}) == 5


@pytest.mark.parametrize(
    "options",
    [{"density": 30}, {"density": math.nan}, {"density": "x"}, {"rows": 0}, {"seed": 1.5}],
)
def test_bad_option(options):
    with pytest.raises(RatMazeError, match=next(iter(options))):
        generate.scatter(**options)


def test_a_generator_that_overrides_only_random_is_the_only_source():
    class Lehmer(random.Random):
        def seed(self, state):
            self.state = state

        def random(self):
            self.state = self.state * 48271 % (2**31 - 1)
            return self.state / (2**31 - 1)

    maze = generate.scatter(seed=Lehmer(1))
    assert 780 < maze.open_count < 900
    assert generate.scatter(seed=Lehmer(1)) == maze != generate.scatter(seed=Lehmer(2))
