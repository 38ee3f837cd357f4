"""A user's script that calls every public function. CI checks it with ``mypy --strict``."""

from collections import deque
from pathlib import Path

import numpy as np

import ratmaze
from ratmaze import Direction, Maze, Position, Solution, generate, render


class ClassicStack(list[tuple[int, int]]):
    def push(self, item: tuple[int, int]) -> bool:
        self.append(item)
        return True

    def peek(self) -> tuple[int, int]:
        return self[-1]


class Quitter:
    def solve(self, maze: Maze) -> Solution:
        return Solution(maze)


maze: Maze = generate.braid(generate.perfect(3, 4, algorithm="prim", seed=1), share=0.5)
others: list[Maze] = [
    generate.scatter(solvable=True),
    generate.caves(9, 9),
    Maze(np.zeros((2, 2)), wall=1, goal=[(0, 1), (1, 1)]),
    Maze.blank(2, 2, diagonals="both-open", costs=[[1, 2.5], [1, 1]]).replace(costs=None),
    ratmaze.parse("R.C", legend=ratmaze.Legend(start="R", goal=["C"])).with_walls([(0, 1)]),
]

stack: ratmaze.ArrayStack[Position] = ratmaze.ArrayStack(maze.open_count)
solver = ratmaze.DepthFirstSolver(order=[Direction.DOWN], stack=stack)
solution: Solution = ratmaze.solve(maze, solver=solver)
depths: list[int] = [event.depth for event in solver.trace(maze)]
ratmaze.solve(["S.G"], solver=ratmaze.DepthFirstSolver(order="DR", stack=ratmaze.ListStack()))
ratmaze.solve([[0]], solver=Quitter())
ratmaze.DepthFirstSolver(stack=ClassicStack())
ratmaze.DepthFirstSolver(stack=ratmaze.ListStack[tuple[int, int]]())
ratmaze.DepthFirstSolver(stack=[])
ratmaze.DepthFirstSolver(stack=deque())
ratmaze.accelerate(False)
steps: int | None = ratmaze.shortest_path([[0, 0]], start=(0, 0), diagonals="always").steps
corner: Position = solution.path[-1].moved(Direction.UP)

heat = ratmaze.distances(maze, to=maze.goals, max_cost=50)
cost: float = heat[1, 1]
ahead: Position | None = heat.next_step((1, 1))
letters: list[str] = [path.letters for path in ratmaze.all_paths(maze)]
count: int = ratmaze.count_shortest_paths(maze)
cells = set(ratmaze.shortest_path_cells(maze) | ratmaze.chokepoints(maze))
largest: int = len(ratmaze.regions(maze)[0])

tunnel = Maze.from_costs(np.ones((3, 4)), wrap="both").replace(
    portals={(0, 0): (1, 1)}, directions="RD"
)
clicked: Solution = ratmaze.approach(tunnel.inflated(size=(2, 2)), (2, 2), max_cost=9)
turns: list[Position] = ratmaze.waypoints(ratmaze.AStarSolver().solve(generate.dungeon(11, 11)))
in_sight: bool = ratmaze.line_of_sight(tunnel, (0, 0), (2, 3))
in_view: bool = (1, 1) in ratmaze.field_of_view(tunnel.with_costs({(1, 1): 2}), (0, 0), radius=3)
crowd: ratmaze.Crowd = ratmaze.plan_crowd(Maze.blank(2, 2), [((0, 0), (1, 1)), ((1, 1), (0, 0))])
places: tuple[Position, ...] = (*crowd.positions_at(1), crowd[0].positions[-1])
walk: ratmaze.Walk = ratmaze.explore(maze, "tremaux")
looked: ratmaze.Walk = ratmaze.explore(maze, lambda rat: rat.can_move(rat.heading.turned(1)))
carved: Maze = generate.braid(generate.carving(3, 4, algorithm="wilson")).maze
hardness: int | None = ratmaze.stats(maze).difficulty
doublings: list[int] = ratmaze.search(1, lambda n: [(2 * n, 1)], goal=8).path

drawing: str = render.text(solution, style=render.TextStyle(path="o"))
picture: str = render.svg(heat, theme=render.Theme(heat=("#fff", "#00f")), walls="thin")
size: tuple[int, int] = render.image(solution, explored=True).size
ratmaze.save(render.animation(maze, solver=solver), "replay.html")
ratmaze.save(maze, Path("maze.txt"))

rooms: tuple[int, ...] = generate.tiled("round", 2).path
ratmaze.save(ratmaze.generate.perfect(2, 3, seed=1), "maze.png")
drawn: ratmaze.Picture = ratmaze.read_picture("maze.png", threshold=128, diagonals="never")
inside: Position = drawn.cell_at(drawn.pixel_of((1, 1)))
width: int = drawn.draw(ratmaze.shortest_path(drawn.maze)).width
print(ratmaze.load("maze.txt", encoding="ascii", diagonals="never").shape, "done")


def mistakes() -> None:
    """Never called. mypy reports an unused ignore comment if it fails to catch one of these."""
    render.text(maze, style="fancy")  # type: ignore[arg-type]
    ratmaze.save(solution, "maze.svg", exploerd=True)  # type: ignore[call-arg]
    ratmaze.save(solution, "maze.svg", walls="tin")  # type: ignore[arg-type]
