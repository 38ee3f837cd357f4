import argparse
import platform
from importlib.metadata import version

from . import (
    against_peers,
    cliffs,
    crowds,
    features,
    games,
    kernels,
    limits,
    making,
    migrations,
    mixes,
    walks,
)

SECTIONS = {
    "paths": against_peers.paths,
    "maps": against_peers.maps,
    "mixes": mixes.mixes,
    "edits": mixes.edits,
    "floods": mixes.floods,
    "generators": making.generators,
    "puzzles": making.puzzles,
    "carving": walks.carving,
    "walks": walks.walks,
    "kernels": kernels.kernels,
    "states": games.states,
    "frames": games.frames,
    "capped": games.capped,
    "sight": games.sight,
    "cost-edits": games.cost_edits,
    "crowds": crowds.crowds,
    "basics": limits.basics,
    "cliffs": cliffs.cliffs,
    "fields": cliffs.fields,
    "goals": cliffs.goals,
    "growth": limits.growth,
    "memory": limits.memory,
    "features": features.features,
    "migrations": migrations.migrations,
}
ON_REQUEST = {"scenarios": limits.every_scenario}
PACKAGES = ["numpy", "pyastar2d", "tcod", "w9-pathfinding", "pathfinding", "networkx", "mazelib"]

parser = argparse.ArgumentParser(prog="python -m tests.benchmarks")
parser.add_argument("sections", nargs="*", help=f"any of {', '.join(SECTIONS | ON_REQUEST)}")
parser.add_argument("--seed", type=int, default=1, help="for inputs that nobody has tuned to")
parser.add_argument("--quick", action="store_true", help="leave out the slow Python peers")
parser.add_argument("--only", nargs="*", default=[], help="just the mixes named with these words")
parser.add_argument("--worst", type=int, default=1, help="how many of the worst cliffs to describe")
args = parser.parse_args()

print(f"Python {platform.python_version()} on {platform.machine()}, seed {args.seed}")
print(", ".join(f"{name} {version(name)}" for name in PACKAGES))
for name in args.sections or SECTIONS:
    print(f"\n{name}\n{'-' * len(name)}")
    for row in (SECTIONS | ON_REQUEST)[name](args):
        print(f"{row[0]:52}", *(f"{cell:>16}" for cell in row[1:]), flush=True)
