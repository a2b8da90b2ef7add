"""How much is burning, for measures."""

import numpy as np
from numpy.typing import NDArray

from sim.base.units import Region
from sim.physics.burning import BURN, LIT
from sim.world.world import World


def burning(world: World, region: Region, amounts: NDArray[np.uint32]) -> int:
    """How many of a region's cells are alight, of those that have an amount."""
    if BURN not in world.cells.slots:
        return 0
    return int(np.count_nonzero((world.cells.layer(BURN)[region.slices] >= LIT) & (amounts > 0)))
