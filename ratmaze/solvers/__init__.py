"""The search algorithms: the solvers of one maze, and the planner of crowds."""
