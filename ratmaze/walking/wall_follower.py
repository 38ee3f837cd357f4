"""The wall follower, with either hand. It uses only the public `Rat`."""

from ratmaze.geometry import Direction, Position
from ratmaze.walking.rat import Rat

_LEFT, _AHEAD, _RIGHT, _BACK = -1, 0, 1, 2  # in quarter turns


def left_hand(rat: Rat) -> None:
    """Keep the left hand on a wall."""
    follow_wall(rat, hand=_LEFT)


def right_hand(rat: Rat) -> None:
    """Keep the right hand on a wall."""
    follow_wall(rat, hand=_RIGHT)


def follow_wall(rat: Rat, hand: int) -> None:
    """Follow the wall on one side. `hand` is the turn toward that side: `_LEFT` or `_RIGHT`.

    With the left hand, the rat takes the first open direction of left, ahead, right and back.
    """
    other_hand = -hand
    moves_made: set[tuple[Position, Direction]] = set()
    # In an open area, that rule would lead in a small circle. So first walk to a wall.
    while (heading := _heading_along_wall(rat, hand)) is None:
        if rat.at_goal:
            return
        moves_made.add((rat.position, rat.heading))
        rat.move(rat.heading)
    while not rat.at_goal:
        choices = (heading.turned(turn) for turn in (hand, _AHEAD, other_hand, _BACK))
        heading = next(filter(rat.can_move, choices), None)
        if heading is None or (rat.position, heading) in moves_made:
            return  # it has walls on all sides, or has gone all the way around its wall
        moves_made.add((rat.position, heading))
        rat.move(heading)


def _heading_along_wall(rat: Rat, hand: int) -> Direction | None:
    """A heading at which the rat has a wall on the side of `hand`; None if no wall is beside it."""
    headings = (rat.heading.turned(turn) for turn in range(4))
    return next((heading for heading in headings if not rat.can_move(heading.turned(hand))), None)
