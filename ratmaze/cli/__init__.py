"""The ``ratmaze`` command."""

import argparse
import os
import random
import sys
from collections.abc import Sequence

from ratmaze import generate, render, solve
from ratmaze.solution import summary


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="ratmaze")
    parser.add_argument("--seed", type=int, default=random.SystemRandom().randrange(1_000_000))
    seed = parser.parse_args(argv).seed
    solution = solve(generate.scatter(solvable=True, seed=seed))
    color = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    print("Welcome to ratmaze: a rat looks for a way from the top left to the bottom right.")
    print(render.text(solution, style="classic", color=color))
    print(f"Found a path: {summary(solution)}. Repeat this maze with --seed {seed}")
    return 0
