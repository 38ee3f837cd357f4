from ratmaze._core.outline import ends_at_doors

__all__ = ["ends_at_doors"]
