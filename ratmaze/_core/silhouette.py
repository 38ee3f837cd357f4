from ratmaze._core.outline import doors_of_shape, visible_walls

__all__ = ["doors_of_shape", "visible_walls"]
