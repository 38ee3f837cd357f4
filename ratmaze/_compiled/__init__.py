"""What Numba needs in order to compile the search loops. Only `accelerate` imports this."""
