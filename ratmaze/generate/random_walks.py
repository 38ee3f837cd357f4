"""Wilson's algorithm and the Aldous-Broder algorithm, which make every perfect maze equally likely.

Both grow a uniform spanning tree by random walks. Here the tree is made of the walls, and the walks
go from post to post. (A post is a cell where the corners of four rooms meet.) That is equivalent,
because the walls of a uniform perfect maze are a uniform spanning tree of the dual graph. It is
also quicker: a walk from room to room would take quadratic time in a long, narrow maze, but a post
there is never far from the border.

A *block* is a connected piece of wall that exists before any walk: the border, or a mask's hole.
A whole block counts as one vertex of the graph. Every other post is *loose* until a wall joins it.
"""

from collections.abc import Iterator
from itertools import chain, repeat
from random import Random
from typing import NamedTuple, TypeAlias

from ratmaze._core.grid import EXPLORED, OPEN, SWAP_WALLS, WALL, frame
from ratmaze._core.moves import Moves
from ratmaze._search.breadth_first import breadth_first_layers
from ratmaze.generate.randomness import pick, roll_dice
from ratmaze.generate.surface import WALKED, Surface

# The marks of a post that is not yet joined to the border. They must be less than WALKED, because
# WALKED and the values above it record the direction of a walk.
_IN_HOLE = 2
_LOOSE = 3


class _Exit(NamedTuple):
    """An open passage by which a walk can leave a block: the one at `offset` from `post`."""

    post: int
    offset: int


#: A block is described by its exits.
_Block: TypeAlias = list[_Exit]


def wilson(surface: Surface, rng: Random) -> None:
    """From each loose post, walk at random to a wall, and build along the loop-erased walk."""
    surface.open_all_passages()
    cells = surface.cells
    offsets = surface.offsets
    random_directions = roll_dice(rng, 4)
    holes: list[_Block] = []
    if surface.mask:
        _border, *holes = _blocks(surface)
    loose_posts = _mark_loose_posts(surface)
    hole_at = _block_numbers_by_post(holes)
    for post in hole_at:
        cells[post] = _IN_HOLE
    # Each post and each hole remembers only how the walk last left it, which erases the loops.
    last_exits: dict[int, _Exit] = {}  # by the number of the hole; a post has a mark instead
    for first in chain(loose_posts, hole_at):
        post = first
        while (mark := cells[post]) != WALL:
            if mark == _IN_HOLE:
                hole = hole_at[post]
                last_exits[hole] = pick(rng, holes[hole])
                post, offset = last_exits[hole]
                post += 2 * offset
            else:
                direction = next(random_directions)
                cells[post] = WALKED + direction
                post += 2 * offsets[direction]
        # Follow the walk again from its beginning, and build the wall.
        post = first
        while (mark := cells[post]) != WALL:
            if mark == _IN_HOLE:
                hole = hole_at[post]
                for hole_exit in holes[hole]:
                    cells[hole_exit.post] = WALL
                post, offset = last_exits[hole]
            else:
                offset = offsets[mark - WALKED]
            cells[post] = cells[post + offset] = WALL
            post += 2 * offset


def aldous_broder(surface: Surface, rng: Random) -> None:
    """Walk at random until every post is visited. Build the wall by which each is first reached."""
    surface.open_all_passages()
    cells = surface.cells
    blocks = _blocks(surface)
    loose_posts = _mark_loose_posts(surface)
    block_at = _block_numbers_by_post(blocks)
    # The walk spends nearly all its time on posts that it has visited. A tight loop passes over
    # those, and stops only at a loose post or a block.
    is_stop = [False] * len(cells)
    for post in chain(loose_posts, block_at):
        is_stop[post] = True
    random_strides = map([2 * offset for offset in surface.offsets].__getitem__, roll_dice(rng, 4))
    # The walk begins on the border, which is block 0, so its posts come first in `block_at`. If no
    # block has an exit, there is nothing to visit, and the default of 0 is never used.
    visited_blocks = {0}
    unvisited = len(loose_posts) + len(blocks) - 1
    post = next(iter(block_at), 0)
    while unvisited:
        if post in block_at:
            post, offset = pick(rng, blocks[block_at[post]])
            stride = 2 * offset
            post += stride
        if not is_stop[post]:
            for stride in random_strides:
                post += stride
                if is_stop[post]:
                    break
        if post not in block_at:
            is_stop[post] = False
            cells[post] = WALL
        elif block_at[post] in visited_blocks:
            continue
        else:
            visited_blocks.add(block_at[post])
        cells[post - stride // 2] = WALL
        unvisited -= 1


def _inner_posts(surface: Surface) -> list[int]:
    """The posts that are not in the border."""
    down_right = surface.width + 1
    return [room + down_right for rooms in surface.rows_of_rooms()[:-1] for room in rooms[:-1]]


def _mark_loose_posts(surface: Surface) -> list[int]:
    """Mark and list the posts that touch no wall."""
    cells = surface.cells
    posts = _inner_posts(surface)
    if surface.mask:
        # A room outside the mask has wall above and below it. So each post at its corners has wall
        # to the left or to the right, and there is no need to look up or down.
        posts = [post for post in posts if cells[post - 1] == cells[post + 1] == OPEN]
    for post in posts:
        cells[post] = _LOOSE
    return posts


def _blocks(surface: Surface) -> list[_Block]:
    """The border with all the wall that touches it, and then each hole."""
    cells = surface.cells
    grid = surface.to_grid()
    moves = Moves(grid)
    # Wall and floor are swapped, so that a breadth-first search spreads along the walls.
    marks = bytearray(frame(grid.unframe(grid.cells.translate(SWAP_WALLS)), grid.cols))
    blocks = []
    for post in [grid.cell(0, 0), *(_inner_posts(surface) if surface.mask else ())]:
        if marks[post] == OPEN and WALL in (cells[post - 1], cells[post + 1]):
            walls = chain.from_iterable(
                breadth_first_layers(moves, marks, [post], repeat(EXPLORED))
            )
            blocks.append(_exits(surface, walls))
    return blocks


def _block_numbers_by_post(blocks: list[_Block]) -> dict[int, int]:
    return {post: number for number, block in enumerate(blocks) for post, _ in block}


def _exits(surface: Surface, walls: Iterator[int]) -> _Block:
    """The open passages that lead away from the posts of one connected piece of wall."""
    cells = surface.cells
    width = surface.width
    # The row and the column of a post are both odd here, because the grid's frame adds 1 to each.
    posts = (wall for wall in walls if (wall // width) % 2 == 1 and (wall % width) % 2 == 1)
    return [
        _Exit(post, offset)
        for post in posts
        for offset in surface.offsets
        if cells[post + offset] == OPEN
    ]
