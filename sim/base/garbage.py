"""Frees the worlds that rewinds leave behind.

A world's parts refer back to it, so only Python's collector can free it. That goes by the number of objects and not by
their size, and would let a gigabyte of large worlds gather.
"""

import gc

_CELLS_BETWEEN_COLLECTIONS = 6 << 20

_cells_since = 0


def make_room(cells: int) -> None:
    """Called before a world is made."""
    global _cells_since
    if _cells_since >= _CELLS_BETWEEN_COLLECTIONS:
        _cells_since = 0
        gc.collect()
    _cells_since += cells
