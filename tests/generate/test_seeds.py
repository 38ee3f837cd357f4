"""People save a seed instead of a maze. If a digest changes, the code is wrong, not the digest."""

import hashlib
import random
from itertools import cycle

import numpy as np
import pytest

from ratmaze import MazeTypeError, generate
from ratmaze.generate.end_placement import ENDS
from ratmaze.generate.perfect_mazes import ALGORITHMS
from support.data import cases
from support.masks import ANY_SHAPE, ring

MAKERS = {
    **{
        name: lambda seed, name=name: generate.perfect(23, 37, algorithm=name, seed=seed)
        for name in ALGORITHMS
    },
    "farthest": lambda seed: generate.perfect(9, 7, ends="farthest", seed=seed),
    "opposite": lambda seed: generate.perfect(9, 7, ends="opposite", seed=seed),
    "random": lambda seed: generate.perfect(9, 7, ends="random", seed=seed),
    **{
        f"masked {name}": lambda seed, name=name, ends=ends: generate.perfect(
            15, 15, algorithm=name, ends=ends, mask=ring(15), seed=seed
        )
        for name, ends in zip(ANY_SHAPE, cycle(ENDS))
    },
    "dungeon": lambda seed: generate.dungeon(40, 70, seed=seed),
    "scatter": lambda seed: generate.scatter(seed=seed),
    "solvable": lambda seed: generate.scatter(solvable=True, seed=seed),
    "dense": lambda seed: generate.scatter(density=0.9, solvable=True, seed=seed),
    "braid": lambda seed: generate.braid(generate.perfect(15, 15, seed=1), share=0.6, seed=seed),
    "caves": lambda seed: generate.caves(40, 50, seed=seed),
}


def digest(name):
    drawings = "\n\n".join(str(MAKERS[name](seed)) for seed in (0, 1, 2, -7, 2**70))
    return hashlib.sha256(drawings.encode()).hexdigest()[:16]


@pytest.mark.parametrize("name", MAKERS)
def test_a_seed_keeps_its_maze_and_leaves_the_global_generator_alone(name):
    state = random.getstate()
    assert digest(name) == cases("digests")[name]
    assert MAKERS[name](None) != MAKERS[name](None)
    assert random.getstate() == state


@pytest.mark.parametrize("new_generator", [np.random.default_rng, np.random.RandomState])
@pytest.mark.parametrize("name", ["backtracker", "scatter", "caves", "dungeon", "braid"])
def test_a_numpy_generator_repeats_its_mazes_and_advances(name, new_generator):
    rng, same_rng = new_generator(1), new_generator(1)
    mazes = [MAKERS[name](rng) for _ in range(2)]
    assert mazes == [MAKERS[name](same_rng) for _ in range(2)]
    assert mazes[0] != mazes[1]


def test_a_numpy_integer_is_its_value():
    assert generate.scatter(seed=np.uint8(7)) == generate.scatter(seed=7)


def test_the_error_for_any_other_seed_lists_the_types_of_seed():
    with pytest.raises(MazeTypeError, match=r"or a numpy\.random\.Generator, not 'abc'"):
        generate.scatter(seed="abc")
