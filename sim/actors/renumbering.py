"""Numbers the materials in actors' records apart from any one table, for keyframes and files."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from sim.cells.grid import MATERIAL_MASK


def renumbered(records: NDArray[Any], numbers: NDArray[np.uint8]) -> NDArray[Any]:
    """A copy of records that have `matter`, with each material replaced by its entry in `numbers`."""
    old, copy = records["matter"] & MATERIAL_MASK, records.copy()
    copy["matter"] ^= old ^ numbers[old]
    return copy
