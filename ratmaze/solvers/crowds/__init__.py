"""Multi-agent path finding (MAPF): paths for many units that must not collide.

`planning` checks the input and builds the result. `stages` runs these on a `move_graph`:

- `prioritized` plans one unit at a time, with `safe_intervals`, around the `reservations` of the
  others.
- `lacam` searches the positions of all the units together, with `pibt` and `swap_rule` to propose
  each tick.
- `improvement` shortens the plan of either, by planning a few units again at a time.
"""
