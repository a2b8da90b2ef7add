"""Shows where the scheduler spends its time."""

import numpy as np
from numpy.typing import NDArray

from sim.base.units import Region
from sim.cells.grid import BAND, MARGIN_X, MARGIN_Y
from sim.jit.lanes import LANES
from sim.model.version import Overlay
from sim.world.world import World

_FROZEN, _AWAKE = range(2)


def _awake(world: World, region: Region) -> NDArray[np.float32]:
    columns = (np.arange(region.x, region.right) + MARGIN_X) // LANES
    bands = (np.arange(region.y, region.bottom) + MARGIN_Y) // BAND
    awake = world.cells.grid.awake.T[np.ix_(bands, columns)]
    values = np.full(awake.shape, _FROZEN, np.float32)
    window = world.window.clipped(region).slices_in(region)
    values[window] = np.where(awake[window], _AWAKE, np.nan)
    return values


AWAKE = Overlay(
    name="awake",
    about="Green where something has just changed, and red outside the scheduler's window",
    values=_awake,
)
