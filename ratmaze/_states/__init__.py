"""The search behind `ratmaze.search`, over states that the user defines."""
