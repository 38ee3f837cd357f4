"""Two ways to make every perfect maze equally likely: Wilson's, and Aldous and Broder's.

The walls of a uniform spanning tree are themselves one, which joins the posts to the border. Both
algorithms grow that tree, by random walks from post to post. A walk from room to room would take
quadratic time in a long, narrow maze, but there a post is never far from the border.

Walls that stand from the outset, which are the border and each hole of a mask, count as one post.
"""

from collections.abc import Iterator
from itertools import chain, repeat
from random import Random
from typing import TypeAlias

from ratmaze._core.grid import EXPLORED, OPEN, SWAP_WALLS, WALL, frame
from ratmaze._core.moves import Moves
from ratmaze._search.waves import waves
from ratmaze.generate.randomness import dice, pick
from ratmaze.generate.surface import WALKED, Surface

# What a post holds while it is not yet joined.
_IN_BLOCK, _LOOSE = 2, 3

#: Walls that stand from the outset and are all of a piece, known by the open passages that touch
#: them: each as its post and the step from there.
_Block: TypeAlias = list[tuple[int, int]]


def wilson(surface: Surface, rng: Random) -> None:
    """From each loose post, walk at random to a wall; build along the walk, its loops erased."""
    surface.open_all_passages()
    cells, steps, throws = surface.cells, surface.steps, dice(rng, 4)
    holes = _blocks(surface)[1:] if surface.inside else []
    posts, hole_at = _loosen_posts(surface), _numbers_by_post(holes)
    for post in hole_at:
        cells[post] = _IN_BLOCK
    # A post holds the way that the walk last left it, and so forgets any loop. So does a hole.
    last_exits = {}
    for first in chain(posts, hole_at):
        post = first
        while (state := cells[post]) != WALL:
            if state == _IN_BLOCK:
                hole = hole_at[post]
                post, step = last_exits[hole] = pick(rng, holes[hole])
                post += 2 * step
            else:
                way = next(throws)
                cells[post] = WALKED + way
                post += 2 * steps[way]
        post = first
        while (state := cells[post]) != WALL:
            if state == _IN_BLOCK:
                for member, _ in holes[hole := hole_at[post]]:
                    cells[member] = WALL
                post, step = last_exits[hole]
            else:
                step = steps[state - WALKED]
            cells[post] = cells[post + step] = WALL
            post += 2 * step


def aldous_broder(surface: Surface, rng: Random) -> None:
    """Walk at random until every post is met; build the wall by which each was first reached."""
    surface.open_all_passages()
    cells, blocks = surface.cells, _blocks(surface)
    posts, block_at = _loosen_posts(surface), _numbers_by_post(blocks)
    # The walk spends nearly all its time on posts that it has met. It stops only at the others.
    stops = [False] * len(cells)
    for post in chain(posts, block_at):
        stops[post] = True
    strides = map([2 * step for step in surface.steps].__getitem__, dice(rng, 4))
    met_blocks, unmet, post = {0}, len(posts) + len(blocks) - 1, next(iter(block_at), 0)
    while unmet:
        if post in block_at:
            post, step = pick(rng, blocks[block_at[post]])
            post += (stride := 2 * step)
        if not stops[post]:
            for stride in strides:
                if stops[post := post + stride]:
                    break
        if post not in block_at:
            stops[post], cells[post] = False, WALL
        elif block_at[post] in met_blocks:
            continue
        else:
            met_blocks.add(block_at[post])
        cells[post - stride // 2] = WALL
        unmet -= 1


def _inner_posts(surface: Surface) -> list[int]:
    corner = surface.width + 1
    return [room + corner for line in surface.room_lines()[:-1] for room in line[:-1]]


def _loosen_posts(surface: Surface) -> list[int]:
    """Mark and list the posts that stand alone. Any other has a wall to its left or its right."""
    cells, posts = surface.cells, _inner_posts(surface)
    if surface.inside:
        posts = [post for post in posts if cells[post - 1] == cells[post + 1] == OPEN]
    for post in posts:
        cells[post] = _LOOSE
    return posts


def _blocks(surface: Surface) -> list[_Block]:
    """The border, with all that is joined to it; and then the holes."""
    cells, moves = surface.cells, Moves(grid := surface.finished())
    # Walls and floor change places, so that a search spreads along the walls.
    marks = bytearray(frame(grid.unframe(grid.cells.translate(SWAP_WALLS)), grid.cols))
    blocks = []
    for first in [grid.cell(0, 0), *(_inner_posts(surface) if surface.inside else ())]:
        if marks[first] == OPEN and WALL in (cells[first - 1], cells[first + 1]):
            walls = chain.from_iterable(waves(moves, marks, [first], repeat(EXPLORED)))
            blocks.append(list(_exits(surface, walls)))
    return blocks


def _numbers_by_post(blocks: list[_Block]) -> dict[int, int]:
    return {post: number for number, block in enumerate(blocks) for post, _ in block}


def _exits(surface: Surface, walls: Iterator[int]) -> Iterator[tuple[int, int]]:
    cells, width = surface.cells, surface.width
    posts = (wall for wall in walls if wall % width & wall // width & 1)
    return ((post, step) for post in posts for step in surface.steps if cells[post + step] == OPEN)
