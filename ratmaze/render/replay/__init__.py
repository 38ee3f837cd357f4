"""Replays of searches, walks, crowds and carvings, as a page, a GIF, a slide or text."""
