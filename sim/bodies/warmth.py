"""The heat of a body's cells, as plain data."""

import numpy as np
import zstandard
from msgspec import Struct

from sim.errors import InputError

WARM_CELL = np.dtype([("temperature", "<u4"), ("latent", "<i2"), ("burn", "<u2")])
"""What the layers `temperature`, `latent_heat` and `burn` hold for a cell of the grid."""


class Warmth(Struct, frozen=True, omit_defaults=True):
    data: bytes  # Zstandard: a `WARM_CELL` for each place in the body's lattice, in reading order
    steady: bool = False  # whether its last turn changed nothing

    def check(self, places: int, place: str) -> None:
        length = places * WARM_CELL.itemsize
        try:
            whole = zstandard.frame_content_size(self.data) == length == len(zstandard.decompress(self.data))
        except zstandard.ZstdError:
            whole = False
        if not whole:
            raise InputError("the temperatures are damaged, or are not those of a body of this size", f"{place}.data")
