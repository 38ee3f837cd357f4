"""The search over states and moves that a user defines."""
