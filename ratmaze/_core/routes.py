"""The former place of :mod:`ratmaze.analysis.routes`, until its last importer has switched."""

from ratmaze.analysis.routes import Piece, corners, pieces

__all__ = ["Piece", "corners", "pieces"]
