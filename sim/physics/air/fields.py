"""The air as arrays, a value a cell, for measures and overlays."""

import numpy as np
from numpy.typing import NDArray

from sim.actors.air.state import BLOCK, NODE
from sim.base.units import TICKS_PER_SECOND, Region
from sim.cells.grid import LIQUID
from sim.world.world import World

Field = NDArray[np.float64]
"""NaN where there is no air."""


def field(world: World, region: Region, name: str) -> Field:
    """One of the values of `NODE`."""
    air, is_open = world.air, world.cells.kinds(region) < LIQUID
    if air.is_calm or region.empty:
        return np.where(is_open, 0.0, np.nan)
    area = region.coarsened(BLOCK)
    blocks = air.block_at(np.arange(area.x, area.right), np.arange(area.y, area.bottom)[:, None])
    values, stirred = np.zeros((*blocks.shape, BLOCK * BLOCK), NODE[name]), air.stirred[blocks] > 0
    for nodes in air.nodes[:, blocks[stirred]]:
        cells = np.unpackbits(nodes["cells"].copy().view(np.uint8), bitorder="little").reshape(-1, BLOCK * BLOCK)
        values[stirred] += cells * nodes[name][:, None]
    values = values.reshape(*blocks.shape, BLOCK, BLOCK).swapaxes(1, 2).reshape(area.height * BLOCK, -1)
    return np.where(is_open, values[region.moved(-area.x * BLOCK, -area.y * BLOCK).slices].astype(np.float64), np.nan)


def pressures(world: World, region: Region) -> Field:
    """In atmospheres over the outside's."""
    return field(world, region, "pressure")


def oxygen(world: World, region: Region) -> Field:
    return 1 - field(world, region, "lack")


def velocities(world: World, region: Region, axis: str) -> Field:
    """In cells a second."""
    return field(world, region, f"v{axis}") * TICKS_PER_SECOND


def speeds(world: World, region: Region) -> Field:
    across, down = (velocities(world, region, axis) for axis in "xy")
    return np.sqrt(across * across + down * down)
