from ratmaze._images import flattened

__all__ = ["flattened"]
