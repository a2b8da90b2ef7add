"""The heat of a body's cells, as plain data.

`temperature` is kelvin times 256, or 0 for that of fresh matter. `latent` is the heat put toward a change of phase, in
sixteenths of a kelvin of warming. `burn` is how much is used up, out of 32,767, plus 32,768 while it is alight. Unlit
fuel has 1 there for an ember and 2 if that is sealed in, and a wisp has its age.
"""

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
