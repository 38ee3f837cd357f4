"""A* (Hart, Nilsson and Raphael 1968) and Dijkstra's algorithm, for every rule and any costs.

The loop is the textbook's. Pop the cell with the lowest priority, which is its cost so far plus
the heuristic. For each neighbor that this cell gives a lower cost, record the cost and the parent,
and push the neighbor. With no goal the heuristic is 0, and that is Dijkstra's algorithm.

It differs from the textbook in three ways:

- The queue sorts cells only roughly; see `bucket_queue`. A cell whose cost improves later is pushed
  again, so the result is still exact.
- A goal is recorded when it is reached, and is never pushed. The search then goes on only while a
  cheaper path is possible.
- A move that no cheapest path needs is not tried; see `pruning`.

There are two objects. A `Graph` is made once for a maze and never changes, so threads share it. A
`BestFirstSearch` holds all that changes, and is used again for one query after another. These are
their tables:

===================  ============  ==============================================================
table                indexed by    holds
===================  ============  ==============================================================
`walls`              cell          1 for a wall, 0 for an open cell
`cell_costs`         cell          the cost of entering the cell
`masks`              cell          its neighbor mask; see `neighbor_masks`
`irregular_headers`  cell          0; or at a portal or an edge that wraps, a dummy move whose
                                   `next_move` is the cell's first move
`first_move`         offset + mask the first move that is worth trying from a regular cell
`row_after`          move          the offset in `first_move` for a cell entered by this move
`steps`              move          what the move adds to a cell's number
`lengths`            move          1, or the length of a diagonal
`next_move`          move          the next move to try from the same cell; 0 after the last
`cost_so_far`        cell          the lowest cost found from a source
`parent_move`        cell          `stamp` + the move by which the cell was reached
`row_gaps`           row           the number of rows to the nearest goal
`col_gaps`           column        the number of columns to the nearest goal
===================  ============  ==============================================================

A *move* is an index into the tables that `move_lists` makes. `cost_search` puts all this together.

The interpreter runs this file, and after `accelerate` Numba compiles the same source. So it uses
only numbers, flat tables and plain loops.
"""

from collections.abc import MutableSequence, Sequence
from heapq import heappop, heappush
from math import floor, inf

import attrs

from ratmaze._search.bucket_queue import SLOT_MASK, BucketQueue, new_queue
from ratmaze._search.move_lists import SOURCE, UNLISTED
from ratmaze._search.neighbor_masks import neighbor_mask

#: What `BestFirstSearch.advance` returns, unless it returns a cell. Cells 0 to 2 are in the
#: frame of walls around the grid, so they are never expanded.
FINISHED, PAUSED, _QUEUE_IS_FULL = 0, 1, 2
#: The stamp of a search object's first query.
FIRST_STAMP = 1
#: `parent_move` holds 32-bit integers.
MAX_STAMP = 2**31 - 1
NO_POP_LIMIT = 2**62


@attrs.define
class Graph:
    """A maze's cells, moves and costs, in the form that the loop reads."""

    width: int
    walls: bytes
    has_costs: bool
    cell_costs: Sequence[float]
    #: Whether moves are followed in reverse, which gives the costs of travel *to* the sources.
    is_backward: bool
    #: Without the table, the search works out the mask of each cell that it expands.
    has_masks: bool
    masks: Sequence[int]
    has_irregular_cells: bool
    irregular_headers: Sequence[int]

    first_move: bytes
    row_after: Sequence[int]
    steps: Sequence[int]
    lengths: Sequence[float]
    next_move: Sequence[int]
    #: The most moves that these tables can ever hold, and the most that one cell can have.
    max_moves: int
    max_neighbors: int

    #: The heuristic is the octile distance times `min_cost`, the cost of the cheapest cell.
    #: `diagonal_extra` is how much longer a diagonal step is than a straight one.
    min_cost: float
    diagonal_extra: float
    #: After finding a path of cost C, prune anything above ``C * prune_factor - prune_margin``.
    prune_factor: float
    prune_margin: float

    #: A queue key is a priority plus this number. It is so large that the sum, as a float, is
    #: rounded to a multiple of the width of a bucket.
    key_rounding: float
    #: 1 / the width of a bucket.
    key_scale: float
    #: A larger key than this, times `key_scale`, would not fit in a machine integer.
    max_hashed_key: float


@attrs.define
class BestFirstSearch:
    """The state of one query. To begin another, call `reset`, and add the goals and the sources."""

    cost_so_far: MutableSequence[float]
    parent_move: MutableSequence[int]
    #: The stamp is a generation counter. It is higher than every value that earlier queries wrote
    #: in `parent_move`, so the tables need no clearing. A cell whose value there is below the stamp
    #: has not been reached, and one whose value equals the stamp is a goal.
    stamp: int
    next_stamp: int
    queue: BucketQueue
    pop_count: int

    #: A cell with a higher priority than this is not pushed.
    limit: float
    has_goals: bool
    #: The last goal whose cost improved, and the cell that it was entered from. 0 if there is none.
    goal: int
    goal_parent: int

    #: Whether to list the expanded cells. That saves a scan of the grid after a small search.
    keeps_log: bool
    log: list[int]

    def reset(self, max_moves: int, limit: float, keeps_log: bool) -> None:
        if self.next_stamp > MAX_STAMP - max_moves:
            for cell in range(len(self.parent_move)):
                self.parent_move[cell] = 0
            self.next_stamp = FIRST_STAMP
        self.stamp = self.next_stamp
        self.next_stamp += max_moves
        self.queue.clear()
        self.pop_count = 0
        self.limit = limit
        self.has_goals = False
        self.goal = 0
        self.keeps_log = keeps_log
        self.log.clear()

    def add_goal(self, cell: int) -> None:
        self.has_goals = True
        self.cost_so_far[cell] = inf
        self.parent_move[cell] = self.stamp

    def add_source(self, cell: int, cost: float) -> None:
        """The source that is added last is expanded first."""
        self.cost_so_far[cell] = cost
        self.parent_move[cell] = self.stamp + SOURCE
        self.queue.push_source(cell, cost)

    def begin(
        self,
        max_moves: int,
        sources: Sequence[int],
        source_costs: Sequence[float],
        goals: Sequence[int],
        limit: float,
        keeps_log: bool,
    ) -> None:
        """Set up a query. This is one method because each call into compiled code takes time."""
        self.reset(max_moves, limit, keeps_log)
        for goal in goals:
            self.add_goal(goal)
        for number in range(len(sources)):
            self.add_source(sources[number], source_costs[number])

    def find_path(
        self,
        graph: Graph,
        start: int,
        goal: int,
        row_gaps: Sequence[float],
        col_gaps: Sequence[float],
    ) -> list[int]:
        """Answer a whole query in one call, on a graph that has no irregular cells."""
        self.reset(graph.max_moves, inf, False)
        self.add_goal(goal)
        self.add_source(start, 0.0)
        self.advance(graph, row_gaps, col_gaps, NO_POP_LIMIT)
        return self.path(graph.steps)

    def advance(
        self, graph: Graph, row_gaps: Sequence[float], col_gaps: Sequence[float], max_pops: int
    ) -> int:
        """Search until `pop_count` reaches `max_pops`. Returns why it stopped.

        That is `FINISHED`, or `PAUSED`, or an irregular cell whose moves `graph` does not list yet.
        Where the search stops makes no difference to the order of the cells.
        """
        while True:
            status = self.run_loop(graph, row_gaps, col_gaps, max_pops)
            if status != _QUEUE_IS_FULL:
                return status
            self.queue.grow()

    def run_loop(
        self, graph: Graph, row_gaps: Sequence[float], col_gaps: Sequence[float], max_pops: int
    ) -> int:
        """The loop itself, in three steps: pop, expand and push.

        The steps are not functions, and the fields are copied to local variables, because this is
        where all the time goes. With a method for each step, A* takes 1.3 times as long in the
        interpreter, and over 3 times as long when compiled.
        """
        width = graph.width
        walls = graph.walls
        has_costs = graph.has_costs
        cell_costs = graph.cell_costs
        is_backward = graph.is_backward
        has_masks = graph.has_masks
        masks = graph.masks
        has_irregular_cells = graph.has_irregular_cells
        irregular_headers = graph.irregular_headers
        first_move = graph.first_move
        row_after = graph.row_after
        steps = graph.steps
        lengths = graph.lengths
        next_move = graph.next_move
        min_cost = graph.min_cost
        extra = graph.diagonal_extra
        key_rounding = graph.key_rounding
        key_scale = graph.key_scale
        max_hashed_key = graph.max_hashed_key

        cost_so_far = self.cost_so_far
        parent_move = self.parent_move
        stamp = self.stamp
        limit = self.limit
        has_goals = self.has_goals
        keeps_log = self.keeps_log
        log = self.log

        queue = self.queue
        entry_cells = queue.cells
        entry_costs = queue.costs
        next_entry = queue.next_entry
        free_entry = queue.free_entry
        last_used = queue.last_used
        # While `last_used` is at most this, the queue has room for all the neighbors of one cell.
        last_safe = len(entry_cells) - graph.max_neighbors - 1
        min_key = queue.min_key
        top = queue.top
        heap = queue.heap
        slot_keys = queue.slot_keys
        slot_entries = queue.slot_entries

        # The key and the oldest entry of the ring that was pushed to last. The next push usually
        # goes there too, and then needs no hashing.
        last_key = -inf
        last_ring = 0

        status = PAUSED
        pop_count = self.pop_count
        for pop_count in range(self.pop_count, max_pops):  # noqa: B007
            if last_used > last_safe:
                status = _QUEUE_IS_FULL
                break

            # Pop the newest cell of the lowest bucket.
            if not top:
                if not heap or heap[0][0] > limit + key_rounding:
                    status = FINISHED
                    break
                min_key, oldest = heappop(heap)
                top = next_entry[oldest]
                next_entry[oldest] = 0
            entry = top
            cell = entry_cells[entry]
            cell_cost = entry_costs[entry]
            if has_irregular_cells and next_move[irregular_headers[cell]] == UNLISTED:
                status = cell  # it stays in the queue until its moves are listed
                break
            top = next_entry[entry]
            next_entry[entry] = free_entry
            free_entry = entry
            if cell_cost > cost_so_far[cell]:
                continue  # the cell was pushed again later, with a lower cost

            # Expand it: try each of its moves.
            if keeps_log:
                log.append(cell)
            if has_irregular_cells and irregular_headers[cell]:
                move = next_move[irregular_headers[cell]]
            else:
                if has_masks:
                    mask = masks[cell]
                else:
                    mask = neighbor_mask(walls, cell_costs, has_costs, cell, width)
                move = parent_move[cell] - stamp
                index = row_after[move] + mask
                move = first_move[index]
            while move:
                neighbor = cell + steps[move]
                cost = lengths[move]
                if has_costs:
                    cost *= cell_costs[cell if is_backward else neighbor]
                cost += cell_cost
                mark = parent_move[neighbor]
                if mark < stamp or cost < cost_so_far[neighbor]:
                    priority = cost
                    if has_goals:
                        rows = row_gaps[neighbor // width]
                        cols = col_gaps[neighbor % width]
                        octile = rows + extra * cols if rows > cols else cols + extra * rows
                        priority += min_cost * octile  # the heuristic

                    if priority > limit:
                        pass
                    elif mark == stamp:
                        # The neighbor is a goal. From now on, look only for a cheaper path.
                        cost_so_far[neighbor] = cost
                        self.goal = neighbor
                        self.goal_parent = cell
                        limit = min(limit, cost * graph.prune_factor - graph.prune_margin)
                        if min_key > limit + key_rounding:
                            top = 0
                    else:
                        cost_so_far[neighbor] = cost
                        parent_move[neighbor] = stamp + move

                        # Push the neighbor into the bucket of its key.
                        if free_entry:
                            entry = free_entry
                            free_entry = next_entry[entry]
                        else:
                            last_used += 1
                            entry = last_used
                        entry_cells[entry] = neighbor
                        entry_costs[entry] = cost
                        key = priority + key_rounding
                        if key <= min_key:
                            next_entry[entry] = top
                            top = entry
                        else:
                            if key != last_key:
                                can_hash = abs(key) < max_hashed_key
                                slot = floor(key * key_scale) & SLOT_MASK if can_hash else 0
                                if slot_keys[slot] != key:  # there is no bucket: begin a ring
                                    slot_keys[slot] = key
                                    slot_entries[slot] = entry
                                    next_entry[entry] = entry
                                    heappush(heap, (key, entry))
                                last_key = key
                                last_ring = slot_entries[slot]
                            next_entry[entry] = next_entry[last_ring]
                            next_entry[last_ring] = entry
                move = next_move[move]
        else:
            pop_count = max_pops

        self.pop_count = pop_count
        self.limit = limit
        queue.free_entry = free_entry
        queue.last_used = last_used
        queue.min_key = min_key
        queue.top = top
        return status

    def path(self, steps: Sequence[int]) -> list[int]:
        """Once the search has finished, the path to a cheapest goal; empty if none was reached."""
        path = [self.goal]
        if self.goal:
            append_ancestors(path, self.goal_parent, self.parent_move, self.stamp, steps)
            path.reverse()
        else:
            path.clear()  # and not "return []", since Numba must see an item to know a list's type
        return path

    # Python cannot read the fields of a compiled search, so it calls these.

    def get_pop_count(self) -> int:
        return self.pop_count

    def get_min_key(self) -> float:
        return self.queue.min_key

    def get_log(self) -> list[int]:
        return self.log.copy()


def new_search(
    cost_so_far: MutableSequence[float], parent_move: MutableSequence[int]
) -> BestFirstSearch:
    """A search that writes to these two tables. `parent_move` must be all 0."""
    return BestFirstSearch(
        cost_so_far=cost_so_far,
        parent_move=parent_move,
        stamp=0,
        next_stamp=FIRST_STAMP,
        queue=new_queue(),
        pop_count=0,
        limit=inf,
        has_goals=False,
        goal=0,
        goal_parent=0,
        keeps_log=False,
        log=[0],  # Numba must see an item to know the type of a list
    )


def append_ancestors(
    path: list[int], cell: int, parent_move: Sequence[int], stamp: int, steps: Sequence[int]
) -> None:
    """Append a reached cell, then its parent, and so on back to a source."""
    path.append(cell)
    step = steps[parent_move[cell] - stamp]
    while step:
        cell -= step
        path.append(cell)
        step = steps[parent_move[cell] - stamp]
