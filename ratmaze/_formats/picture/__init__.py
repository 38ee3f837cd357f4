"""Find the maze in a picture. Every module here needs Pillow."""
