"""The base of every other layer: the cell layout, the moves, and the checks of input."""
