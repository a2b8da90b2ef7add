"""The current at which each powder starts to move."""

import math

from sim.base.units import TICKS_PER_SECOND
from sim.cells.arena import Scratch
from sim.model.material import Material
from sim.world.world import World

_FINEST = 4.0  # cells a second, for dust
_COARSENESS = 1_700.0


def threshold(grain: Material) -> float:
    """In cells a second. It rises with the root of the grain's weight in water, and hardness stands for its size."""
    return grain.erodes_at or _FINEST + _COARSENESS * grain.hardness * grain.hardness * math.sqrt(
        max(grain.density - 1, 0)
    )


def _thresholds(world: World) -> list[float]:
    return [threshold(material) / TICKS_PER_SECOND for material in world.settings.materials.values()]


THRESHOLDS = Scratch("erosion.thresholds", float, _thresholds)
"""In cells a tick, by material id."""
