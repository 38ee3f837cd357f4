"""`explore`, and the names and limits of the built-in strategies."""

from typing import Literal, NamedTuple, TypeAlias

from ratmaze._guards import checks
from ratmaze.errors import MazeValueError
from ratmaze.maze import Maze, moves_of
from ratmaze.walk import Walk
from ratmaze.walking.flood_fill import flood_fill
from ratmaze.walking.rat import Strategy, run_strategy
from ratmaze.walking.tremaux import tremaux
from ratmaze.walking.wall_follower import left_hand, right_hand

StrategyName: TypeAlias = Literal["left-hand", "right-hand", "tremaux", "flood-fill"]

# This is far more than the built-in strategies need. It is enough for a strategy that moves at
# random to finish most small mazes.
_DEFAULT_STEPS_PER_OPEN_CELL = 100


class _BuiltIn(NamedTuple):
    strategy: Strategy
    #: The rules of movement that it can follow, besides the four plain moves.
    supported_rules: tuple[str, ...] = ()


STRATEGIES = {
    "left-hand": _BuiltIn(left_hand),
    "right-hand": _BuiltIn(right_hand),
    "tremaux": _BuiltIn(tremaux, ("diagonals", "wrap")),
    "flood-fill": _BuiltIn(flood_fill),
}
# Costs are not among these, since they never change which moves are legal.
_RULES_OF_MOVEMENT = ("diagonals", "directions", "wrap", "portals")


def explore(maze: Maze, strategy: StrategyName | Strategy, *, max_steps: int | None = None) -> Walk:
    """Put a rat on the start, let a strategy steer it, and return its walk.

    The walk ends when the strategy returns or the steps run out. To stop an endless loop, it
    also ends if the strategy makes 100,000 calls of ``can_move``, ``at_goal`` or ``move`` without
    taking a step. The built-in strategies are:

    ``"left-hand"``, ``"right-hand"``
        The wall follower. It solves every perfect maze, but can fail in a maze with loops although
        there is a route. It stops as soon as it would repeat itself.
    ``"tremaux"``
        Trémaux's method. It reaches a goal whenever there is a route, and walks each passage at
        most twice. It also supports ``diagonals`` and ``wrap``.
    ``"flood-fill"``
        The micromouse's method. It assumes that every unseen cell is open, and always follows a
        shortest route on that map. It reaches a goal whenever there is a route.

    They count steps, and ignore costs. The time is proportional to the number of steps, except
    for flood fill, which also plans again whenever a wall blocks its route.

    :param strategy: One of those names, or a function that takes a :class:`Rat` and moves it.
    :param max_steps: The limit of steps; by default 100 for each open cell.
    :raises MazeValueError: If a built-in strategy does not support one of the maze's rules of
        movement, if a strategy makes an illegal move, or if the maze has no start or no goal.
    :raises MazeTypeError: If a strategy returns or yields its moves, and never calls ``move``.

    >>> print(explore(Maze([[0, 0, 0], [0, 1, 1], [0, 0, 0]]), "left-hand"))
    S2*
    *##
    **G
    The rat reached the goal (2, 2) in 8 steps.
    """
    moves_of(maze)  # refuses anything that is not a Maze
    if max_steps is None:
        max_steps = _DEFAULT_STEPS_PER_OPEN_CELL * maze.open_count
    max_steps = checks.integer("max_steps", max_steps, 0)
    if isinstance(strategy, str):
        name = checks.choice("strategy", strategy, STRATEGIES)
        _check_rules(maze, name)
        return run_strategy(maze, STRATEGIES[name].strategy, name, max_steps)
    checks.function("strategy", strategy, "that takes a Rat, or the name of a built-in strategy")
    name = getattr(strategy, "__name__", type(strategy).__name__)
    return run_strategy(maze, strategy, name, max_steps)


def _check_rules(maze: Maze, name: str) -> None:
    """Raise an error if the maze has a rule of movement that this strategy does not support."""
    # Simplifying drops a rule that changes no move, such as wrap in a maze with a closed border.
    active_options = moves_of(maze).simplified().active_options
    rules = [rule for rule in _RULES_OF_MOVEMENT if rule in active_options]
    unsupported = [rule for rule in rules if rule not in STRATEGIES[name].supported_rules]
    if not unsupported:
        return
    suitable = [
        other
        for other, built_in in STRATEGIES.items()
        if set(rules).issubset(built_in.supported_rules)
    ]
    alternative = f"the strategy {suitable[0]}" if suitable else "a solver"
    listed = " and ".join(unsupported)
    raise MazeValueError(
        f"the strategy {name} cannot walk a maze with {listed}; "
        f"use {alternative}, or a maze without {listed}"
    )
