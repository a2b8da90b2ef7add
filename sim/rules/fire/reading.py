"""How much is burning, for measures."""

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from sim.rules.fire.laws import BURN, LIT
from sim.units import Region

if TYPE_CHECKING:
    from sim.world import World


def burning(world: "World", region: Region, amounts: NDArray[np.uint32]) -> int:
    """How many of a region's cells are alight, of those that have an amount."""
    if BURN not in world.cells.slots:
        return 0
    return int(np.count_nonzero((world.cells.layer(BURN)[region.slices] >= LIT) & (amounts > 0)))
