"""The time of every feature, on a small maze and a large one, to show the worst gap."""

import io
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np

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
    yield "animation, a slide", lambda: render.animation(maze).png()
    yield "str(trace)", lambda: str(DepthFirstSolver().trace(maze))
    yield from rule_jobs(field)
    yield from game_jobs(field, terrain)
    yield from other_jobs(maze, solution, folder)
    for line in [
        "generate {rooms}",
        "generate {rooms} --ends opposite -o book.pdf",
        "generate dungeon {side}",
        "solve maze.txt --shortest",
        "solve maze.txt --shortest --stats",
        "solve maze.txt --solver a-star --wrap both --portal 1,1:3,3 --json",
        "solve maze.png --overlay answer.png",
    ]:
        words = line.format(rooms=rooms, side=side).split()
        command = [sys.executable, "-m", "ratmaze", *words]
        yield f"ratmaze {line}"[:50], partial(subprocess.check_output, command, cwd=folder)


def rule_jobs(field):
    """Each rule is one option away from the plain maze, with which its times should be compared."""
    cells = list(field.open_cells())
    middle = cells[len(cells) // 2 + field.cols // 3]
    for name, rule in {
        "no rule": {},
        "directions": {"directions": "RDL"},
        "wrap": {"wrap": "both"},
        "portals": {"portals": {cells[-9]: cells[9], cells[9]: cells[-9]}},
        "diagonal_cost": {"diagonals": "one-open", "diagonal_cost": 1},
    }.items():
        maze = field.replace(goal=middle, **rule)
        for call in ratmaze.solve, ratmaze.shortest_path, ratmaze.distances, ratmaze.regions:
            yield f"{call.__name__}, {name}", partial(call, maze)


def game_jobs(field, terrain):
    path, costs = ratmaze.shortest_path(field), np.array(terrain.costs)
    wall = next(zip(*np.nonzero(np.asarray(field)), strict=True))
    yield "Maze.from_costs, an array", partial(ratmaze.Maze.from_costs, costs)
    yield "with_walls, fractional costs", partial(terrain.with_walls, path.path[5])
    yield "inflated", partial(field.inflated, radius=3)
    yield "approach", partial(ratmaze.approach, field, wall, start=field.goals[0])
    yield "line_of_sight", partial(ratmaze.line_of_sight, field, field.start, field.goals[0])
    yield "waypoints", partial(ratmaze.waypoints, path)
    yield (
        "distances, starting values",
        partial(ratmaze.distances, field, to=dict.fromkeys(path.path, -1.5)),
    )
    yield "numpy.asarray(distances)", partial(np.asarray, ratmaze.distances(field))


def other_jobs(maze, solution, folder):
    solvers = [ratmaze.BreadthFirstSolver(), ratmaze.AStarSolver()]
    for solver in solvers:
        yield f"{type(solver).__name__}.trace", partial(solver.trace, maze)
    yield "animation of two solvers, HTML", lambda: render.animation(maze, solver=solvers).html()
    yield "Solution from letters", partial(ratmaze.Solution, maze, solution.path.letters)
    yield "svg, route", partial(render.svg, maze, route=list(solution.path))
    yield "stats", partial(ratmaze.stats, maze)
    yield "save .pdf", partial(ratmaze.save, solution, folder / "maze.pdf")
    yield (
        "Maze.from_rooms",
        partial(ratmaze.Maze.from_rooms, [["RDLU"] * (maze.cols // 2)] * (maze.rows // 2)),
    )
    yield "read_picture and draw", partial(overlay, folder / "maze.png")


def overlay(file):
    picture = ratmaze.read_picture(file)
    return picture.draw(ratmaze.shortest_path(picture.maze))


def features(args):
    yield "", "21²", "999²"
    with tempfile.TemporaryDirectory() as small, tempfile.TemporaryDirectory() as large:
        both = jobs(10, args.seed, Path(small)), jobs(499, args.seed, Path(large))
        for (name, one), (_, other) in zip(*both, strict=True):
            yield name, ms(timed(one)[0]), ms(timed(other)[0])
