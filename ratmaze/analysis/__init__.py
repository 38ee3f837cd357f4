"""Queries about a maze, other than solving it: distances, regions, sight and counts of paths."""
