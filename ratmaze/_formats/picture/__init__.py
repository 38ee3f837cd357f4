"""Find the maze in a picture, and draw a path on it.

`reading` runs the steps. It proposes a grid and then holds it against the pixels, so that a wrong
proposal ends in a refusal and never in another maze. All but `request`, `saving` and `signatures`
import Pillow.
"""
