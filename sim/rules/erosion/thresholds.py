"""The current at which each powder starts to move."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.base.units import TICKS_PER_SECOND
from sim.cells.arena import Scratch
from sim.cells.bounds import BY_MATERIAL, Bounds
from sim.cells.grid import LIQUID, POWDER, WALL_WEIGHT
from sim.jit.kernel import routine
from sim.model.material import Material
from sim.world.record import WorldRecord, grid_of, table
from sim.world.world import World

_FINEST = 3.0  # cells a second, for dust
_COARSENESS = 1_300.0
_MARGIN = 0.9  # for the rounding of a stored current


def threshold(grain: Material) -> float:
    """In cells a second. It rises with the root of the grain's weight in water, and hardness stands for its size."""
    return grain.erodes_at or _FINEST + _COARSENESS * grain.hardness * grain.hardness * math.sqrt(
        max(grain.density - 1, 0)
    )


def _thresholds(world: World) -> list[float]:
    return [threshold(material) / TICKS_PER_SECOND for material in world.settings.materials.values()]


_THRESHOLDS = Scratch("erosion.thresholds", np.float64, _thresholds, Bounds(BY_MATERIAL, (0, 1e12)))


class Bed(NamedTuple):
    thresholds: NDArray[np.float64]  # in cells a tick, by material id
    rate: float
    harmless: float  # a current that moves nothing which the world may hold. It only saves looking


@routine
def bed_of(world: WorldRecord, rate: float) -> Bed:
    grid, thresholds = grid_of(world), table(world, _THRESHOLDS)
    lowest, lightest_grain, heaviest_liquid = 1.0, WALL_WEIGHT, 0
    for material in range(len(thresholds)):
        properties = grid.materials[material]
        if grid.seen[material] and properties.kind == POWDER:
            lowest, lightest_grain = min(lowest, thresholds[material]), min(lightest_grain, properties.weight)
        elif grid.seen[material] and properties.kind == LIQUID:
            heaviest_liquid = max(heaviest_liquid, properties.weight)
    return Bed(thresholds, rate, 0.0 if lightest_grain < heaviest_liquid else lowest * _MARGIN)
