"""The search behind `ratmaze.search`, over states that the user defines.

`query` holds its arguments, `search` finds a cheapest route, and `counting` counts all of them.
`numbers` checks, adds and compares the user's costs.
"""
