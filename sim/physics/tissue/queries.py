"""Living matter as arrays, for measures and overlays."""

import numpy as np
from numpy.typing import NDArray

from sim.base.units import Region
from sim.cells.masks import Mask
from sim.model.roles import roles_of
from sim.physics.tissue.habitat import FRAILTY, FULL_VIGOUR
from sim.world.world import World


def with_roles(world: World, region: Region, roles: int) -> Mask:
    """The cells that have any of these roles."""
    return roles_of(world.settings.materials)[world.cells.material[region.slices]] & roles != 0


def vigours(world: World, region: Region) -> NDArray[np.float64]:
    """From 0 to 1. It means nothing where nothing lives."""
    if FRAILTY not in world.cells.slots:
        return np.ones((region.height, region.width))
    return 1 - world.cells.layer(FRAILTY)[region.slices] / FULL_VIGOUR
