"""The heat of a body's cells, as plain data."""

import numpy as np
from msgspec import Struct

from sim.base.packing import checked

WARM_CELL = np.dtype([("temperature", "<u4"), ("latent", "<i2"), ("burn", "<u2")])
"""What the layers `temperature`, `latent_heat` and `burn` hold for a cell of the grid."""


class Warmth(Struct, frozen=True, omit_defaults=True):
    data: bytes  # Zstandard: a `WARM_CELL` for each place in the body's lattice, in reading order
    steady: bool = False  # whether its last turn changed nothing

    def check(self, places: int, place: str) -> None:
        fault = "the temperatures are damaged, or are not those of a body of this size"
        checked(self.data, places * WARM_CELL.itemsize, fault, f"{place}.data")
