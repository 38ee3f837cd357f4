"""Multi-agent path finding (MAPF): paths for many units that must not collide.

`planning` checks the input and runs three stages on the graph of `floor`:

1. `prioritized` plans one unit at a time around the others, with `safe_intervals` and
   `reservations`. It is fast and its plans are short, but it can fail where a plan exists.
2. If it fails, `lacam` searches the positions of all the units together, with `pibt` to propose
   each tick. It finds a plan whenever one exists, but that plan has many detours.
3. `improvement` shortens either plan by planning a few units again at a time.
"""
