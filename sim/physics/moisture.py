"""The water that grains hold: how much they can, and how much they do."""

import numpy as np
from numpy.typing import NDArray

from sim.base.limits import MAX_MATERIALS
from sim.base.units import Region
from sim.cells.arena import Scratch
from sim.cells.bounds import BY_MATERIAL, Bounds
from sim.cells.grid import FULL
from sim.cells.layers import MOISTURE
from sim.model.water import water_in
from sim.world.world import World


def _capacities(world: World) -> NDArray[np.int64]:
    materials, capacities = world.settings.materials, np.zeros(MAX_MATERIALS, np.int64)
    if water_in(materials):
        capacities[: len(materials)] = [round(FULL * m.porosity) * (m.kind == "powder") for m in materials.values()]
    return capacities


CAPACITIES = Scratch("moisture.capacities", np.int64, _capacities, Bounds(BY_MATERIAL, (0, FULL)))
"""The most `MOISTURE` that a cell takes up, by material id."""


def moisture(world: World, region: Region) -> NDArray[np.uint16]:
    """Of each cell, as an amount."""
    if MOISTURE in world.cells.slots:
        return world.cells.layer(MOISTURE)[region.slices]
    return np.zeros((region.height, region.width), np.uint16)


def saturations(world: World, region: Region) -> NDArray[np.float64]:
    """From 0 for a dry grain to 1 for a soaked one, and NaN for a cell that takes up no water."""
    capacities = world.core[CAPACITIES][world.cells.material[region.slices]]
    return np.where(capacities > 0, np.minimum(moisture(world, region) / np.maximum(capacities, 1), 1), np.nan)
