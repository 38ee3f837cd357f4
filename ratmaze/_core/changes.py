"""Make a maze's moves again with other options or other walls, sharing all that has not changed."""

from collections.abc import Iterable, Mapping
from typing import Any

from ratmaze._core.costs import Costs, checked_price, pack_costs
from ratmaze._core.grid import OPEN, SWAP_WALLS, WALL, Grid
from ratmaze._core.moves import Moves
from ratmaze._core.repricing import masked, repriced
from ratmaze._core.rules import Rules, changed_rules


def with_options(moves: Moves, options: Mapping[str, Any]) -> Moves:
    """The moves under the rules and the costs that are among `options`."""
    rules, costs = changed_rules(moves.rules, moves.grid, options), moves.costs
    if "costs" in options:
        costs = None if options["costs"] is None else pack_costs(options["costs"], moves.grid)
    return (
        moves if costs is moves.costs and rules == moves.rules else Moves(moves.grid, rules, costs)
    )


def with_walls(moves: Moves, cells: Iterable[int]) -> Moves:
    """The moves with these cells walled, less any portal that has an end among them."""
    changed = [cell for cell in cells if moves.grid.cells[cell] == OPEN]
    if not changed:
        return moves
    grid = _painted(moves.grid, changed, WALL)
    return Moves(
        grid, _rules_on(grid, moves.rules), moves.costs and repriced(moves.costs, changed, 0)
    )


def with_more_walls(moves: Moves, cells: bytes) -> Moves:
    """The same, for a whole layout of cells in which every old wall still stands."""
    grid = Grid(moves.grid.rows, moves.grid.cols, cells)
    return Moves(grid, _rules_on(grid, moves.rules), moves.costs and masked(moves.costs, cells))


def _rules_on(grid: Grid, rules: Rules) -> Rules:
    portals = [(a, b) for a, b in rules.portals if grid.cells[a] == grid.cells[b] == OPEN]
    return rules._replace(portals=tuple(portals)) if rules.portals else rules


def without_walls(moves: Moves, cells: Iterable[int], cost: object) -> Moves:
    """The moves with these walls opened at a cost, which gives costs to a maze that had none."""
    changed = [cell for cell in cells if moves.grid.cells[cell] == WALL]
    if not changed:
        return moves
    costs, price = moves.costs, checked_price(cost, changed[0], moves.grid)
    if not costs and price != 1:
        costs = Costs(moves.grid.cells.translate(SWAP_WALLS), 1, 1)
    grid = _painted(moves.grid, changed, OPEN)
    return Moves(grid, moves.rules, costs and repriced(costs, changed, price))


def _painted(grid: Grid, changed: list[int], value: int) -> Grid:
    cells = bytearray(grid.cells)
    for cell in changed:
        cells[cell] = value
    return Grid(grid.rows, grid.cols, bytes(cells), grid.tables.after_edit(changed))
