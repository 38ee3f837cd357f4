"""Find the maze in a picture, and draw a path on it.

`reading` runs the steps. `lattices` only proposes grids, and `grid_check` checks each against the
pixels, so that a wrong proposal ends in a refusal and never in another maze.

These terms are used throughout the package:

- A *mark* is a small spot of colour that shows the start or the goal.
- A *route*, among the colours of a picture, is a coloured line that shows a path through the maze.
- A *door* is a gap in the outer wall.
- A *frame* is a rectangle around the maze. It is either the outer wall or a *frame line*, which is
  not part of the maze. An example is the box that a plotting library draws around a *plot*.
- In a maze with *thin walls*, the walls are lines between *rooms*, and a *post* is where four rooms
  meet. In a maze of *blocks*, a wall is as large as an open cell.
- The *pitch* is the number of pixels from the start of one room or block to the start of the next.
- A *carved* maze has a room at each odd row and column, and a wall at each post.
- A *drawing* is a picture that fits no grid, so that each of its pixels is a cell.
- *Ruled lines* are grid lines that are not walls, as on graph paper.
- A *fringe* is the blurred pixels around a wall or a colour.
- A *tone* is a grey level. A *third tone* is neither the walls' grey nor the floor's.
- *Darkness* runs from 0 for the floor to 255 for a wall. An image of it is usually named `dark`.
"""
