"""Replays of a search: one timeline, shown as a page, a GIF, a still picture or text."""
