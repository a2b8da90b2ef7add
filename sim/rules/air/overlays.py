"""What can be drawn of the air. Calm outside air is left clear."""

import numpy as np

from sim.base.units import Region
from sim.model.version import Overlay
from sim.physics.air import fields
from sim.world.world import World

_SPACING = 8
_SLOWEST = 1.0  # cells a second


def _unless(values: fields.Field, calm: float, margin: float) -> fields.Field:
    return np.where(abs(values - calm) > margin, values, np.nan)


def _streaks(world: World, region: Region) -> fields.Field:
    """A dash from the middle of each block, the way that its air is going."""
    across, down = (np.nan_to_num(fields.velocities(world, region, axis)) for axis in "xy")
    x = np.arange(region.x, region.right) % _SPACING - _SPACING // 2
    y = np.arange(region.y, region.bottom)[:, None] % _SPACING - _SPACING // 2
    speed = np.maximum(np.sqrt(across * across + down * down), 1e-9)
    along, aside = (x * across + y * down) / speed, abs(y * across - x * down) / speed
    return (1 - aside).clip(0, 1) * (abs(along) <= 3) * (0.55 + 0.15 * along) * (speed > _SLOWEST)


OVERLAYS = (
    Overlay(
        name="airflow",
        about="How fast air moves. Each dash is brightest at its head",
        values=lambda world, region: _unless(fields.speeds(world, region), 0, _SLOWEST),
        scale=(0, 120),
        unit="cells/s",
        lines=_streaks,
    ),
    Overlay(
        name="air pressure",
        about="The pressure of air, over the outside's",
        values=lambda world, region: _unless(fields.pressures(world, region), 0, 0.01),
        scale=(-0.5, 2),
        unit="atm",
    ),
    Overlay(
        name="oxygen",
        about="The oxygen in air, as a share of the outside's",
        values=lambda world, region: _unless(fields.oxygen(world, region), 1, 0.02),
        scale=(0, 1),
    ),
)
