"""Read mazes from text. `parsing` tells the kinds apart, and every reader makes a `Sheet`."""
