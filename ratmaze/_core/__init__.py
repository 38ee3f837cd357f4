"""What every layer stands on: the cell layout, the moves, and the checks of input."""
