"""The time of every feature, on a small maze and a large one, to show the worst gap."""

import io
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import ratmaze
from ratmaze import ArrayStack, DepthFirstSolver, ListStack, generate, render

from .timing import ms, timed


def art(maze):
    """The maze as thin-wall art."""
    symbols = [[("+", "+"), ("   ", "---")], [(" ", "|"), ("   ", "   ")]]
    return "\n".join(
        "".join(symbols[r % 2][c % 2][wall] for c, wall in enumerate(row))
        for r, row in enumerate(maze.to_lists())
    )


def jobs(rooms, seed, folder):
    maze = generate.perfect(rooms, rooms, seed=seed)
    side, walls, solution = maze.rows, maze.to_lists(), ratmaze.solve(maze)
    field = generate.scatter(side, side, density=0.2, solvable=True, seed=seed)
    costs = [[1 + (row * col) % 7 / 2 for col in range(side)] for row in range(side)]
    terrain, heat = field.replace(costs=costs), ratmaze.distances(maze)
    yield "Maze with fractional costs", partial(ratmaze.Maze, walls, costs=costs)
    for name, stack in (
        ("private", None),
        ("ListStack", ListStack()),
        ("ArrayStack", ArrayStack(side**2)),
    ):
        yield f"solve, {name}", partial(DepthFirstSolver(stack=stack).solve, maze)
    yield "trace", partial(DepthFirstSolver().trace, maze)
    yield "list(trace)", lambda: list(DepthFirstSolver().trace(maze))
    yield "BreadthFirstSolver", partial(ratmaze.BreadthFirstSolver().solve, maze)
    for rule in "both-open", "always":
        yield (
            f"shortest_path, scatter, {rule}",
            partial(ratmaze.shortest_path, field, diagonals=rule),
        )
    yield "shortest_path, fractional costs", partial(ratmaze.shortest_path, terrain)
    yield "distances, fractional costs", partial(ratmaze.distances, terrain)
    yield "dict(distances.items())", lambda: dict(heat.items())
    for name in [
        "distances",
        "count_shortest_paths",
        "shortest_path_cells",
        "regions",
        "chokepoints",
    ]:
        yield f"{name}, scatter", partial(getattr(ratmaze, name), field)
    yield "all_paths, carved", lambda: list(ratmaze.all_paths(maze))
    yield "scatter", partial(generate.scatter, side, side)
    yield "caves", partial(generate.caves, side, side)
    yield "braid", partial(generate.braid, maze)
    yield "parse, Unicode", partial(ratmaze.parse, str(maze).replace("#", "█"))
    yield "parse, nested lists", partial(ratmaze.parse, str(walls))
    yield "parse, art", partial(ratmaze.parse, art(maze))
    for suffix in ".txt", ".csv", ".json", ".png":
        yield f"save {suffix}", partial(ratmaze.save, maze, folder / f"maze{suffix}")
        yield f"load {suffix}", partial(ratmaze.load, folder / f"maze{suffix}")
    render.image(maze, walls="thin").save(thin := io.BytesIO(), "PNG")
    yield "load .png, thin walls", lambda: ratmaze.load(io.BytesIO(thin.getvalue()))
    for style in "plain", "classic", "matrix", "blocks":
        yield f"text, {style}", partial(render.text, solution, style=style)
    for draw in render.svg, render.image:
        yield f"{draw.__name__}, solution", partial(draw, solution, explored=True)
        yield f"{draw.__name__}, thin walls", partial(draw, maze, walls="thin")
        yield f"{draw.__name__}, distances", partial(draw, heat)
    yield "animation, HTML", lambda: render.animation(maze).html()
    yield "animation, GIF", lambda: render.animation(maze).gif()
    for line in f"generate {rooms}", f"solve {folder / 'maze.txt'} --shortest":
        command = [sys.executable, "-m", "ratmaze", *line.split()]
        yield f"ratmaze {line.split()[0]}", partial(subprocess.check_output, command)


def features(args):
    yield "", "21²", "999²"
    with tempfile.TemporaryDirectory() as small, tempfile.TemporaryDirectory() as large:
        both = jobs(10, args.seed, Path(small)), jobs(499, args.seed, Path(large))
        for (name, one), (_, other) in zip(*both, strict=True):
            yield name, ms(timed(one)[0]), ms(timed(other)[0])
