"""Read and write the files that hold mazes."""
