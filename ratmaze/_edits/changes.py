"""Make a maze's moves again with other walls or costs, sharing all that is unchanged."""

from collections.abc import Collection, Iterable, Mapping

from ratmaze._core.costs import Costs, checked_price
from ratmaze._core.grid import OPEN, SWAP_WALLS, WALL, Grid
from ratmaze._core.moves import Moves
from ratmaze._core.rules import Rules
from ratmaze._core.tables import table
from ratmaze._edits.repricing import masked, repriced


def with_walls(moves: Moves, cells: Iterable[int]) -> Moves:
    """The moves with these cells walled, less any portal that has an end among them."""
    changed = {cell: 0 for cell in cells if moves.grid.cells[cell] == OPEN}
    if not changed:
        return moves
    grid = _painted(moves.grid, changed, WALL)
    return Moves(grid, _rules_on(grid, moves.rules), moves.costs and repriced(moves.costs, changed))


def with_more_walls(moves: Moves, grid: Grid) -> Moves:
    """The same, for a whole grid in which every old wall still stands."""
    costs = moves.costs and masked(moves.costs, grid.cells)
    return Moves(grid, _rules_on(grid, moves.rules), costs)


def _rules_on(grid: Grid, rules: Rules) -> Rules:
    portals = [(a, b) for a, b in rules.portals if grid.cells[a] == grid.cells[b] == OPEN]
    return rules._replace(portals=tuple(portals)) if rules.portals else rules


def without_walls(moves: Moves, cells: Iterable[int], cost: object) -> Moves:
    """The moves with these walls opened at a cost, which gives costs to a maze that had none."""
    changed = [cell for cell in cells if moves.grid.cells[cell] == WALL]
    if not changed:
        return moves
    prices = dict.fromkeys(changed, checked_price(cost, changed[0], moves.grid))
    return Moves(_painted(moves.grid, changed, OPEN), moves.rules, _costs_with(moves, prices))


def with_costs(moves: Moves, costs: Mapping[int, object]) -> Moves:
    """The moves with these open cells repriced, on the same grid and so with its tables."""
    prices = {cell: checked_price(cost, cell, moves.grid) for cell, cost in costs.items()}
    changed = {cell: price for cell, price in prices.items() if price != moves.price(cell)}
    return Moves(moves.grid, moves.rules, _costs_with(moves, changed)) if changed else moves


def _costs_with(moves: Moves, prices: Mapping[int, float]) -> Costs | None:
    if not moves.costs and set(prices.values()) == {1}:
        return None
    return repriced(moves.costs or _costs_of_one(moves.grid), prices)


@table
def _costs_of_one(grid: Grid) -> Costs:
    return Costs(grid.cells.translate(SWAP_WALLS), 1, 1)


def _painted(grid: Grid, changed: Collection[int], value: int) -> Grid:
    cells = bytearray(grid.cells)
    for cell in changed:
        cells[cell] = value
    tables = grid.tables.after_edit(list(changed))
    return Grid(grid.rows, grid.cols, bytes(cells), grid.dropped_ends, tables)
