"""What can be drawn over tissue."""

import numpy as np
from numpy.typing import NDArray

from sim.base.units import Region
from sim.cells.masks import with_sides
from sim.model.roles import LIVING
from sim.model.version import Overlay
from sim.physics.tissue.queries import vigours, with_roles
from sim.rules.tissue.ring import RADIUS, SOLID, levels_within
from sim.rules.tissue.step import GrowthRule
from sim.world.world import World


def _field(world: World, region: Region) -> NDArray[np.float64]:
    """Shown on the living cells, and on those beside them, which are all that the rules read it at."""
    life, around = world.settings.version("tissue").run, region.grown(RADIUS).clipped(world.cells.region)
    if not isinstance(life, GrowthRule) or not (crowd := with_roles(world, around, life.crowd.roles)).any():
        return np.full((region.height, region.width), np.nan)
    density = np.ceil(SOLID * crowd * (vigours(world, around) if life.crowd.by_vigour else 1)).astype(np.uint16)
    shown, inner = with_sides(crowd & with_roles(world, around, LIVING)), region.slices_in(around)
    return np.where(shown[inner], life.field(world)[levels_within(density)[inner]], np.nan)


def _vigour(world: World, region: Region) -> NDArray[np.float64]:
    return np.where(with_roles(world, region, LIVING), vigours(world, region), np.nan)


OVERLAYS = (
    Overlay(
        name="tissue field",
        about="How well each place suits tissue, by how crowded the ring round it is",
        values=_field,
        scale=(0.0, 1.0),
    ),
    Overlay(name="vigour", about="How far each living cell is from fading away", values=_vigour, scale=(0.0, 1.0)),
)
