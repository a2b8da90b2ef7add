"""Paints ants. Each is three cells long, head first along the way that it came, with its load held out in front."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from scenes.picture.color import Rgb, color_of, lit, mix, pack, unpack
from sim.actors.ants.state import ACROSS, ADRIFT, CORPSE_TICKS, DOWN, FATAL_HARM, NEW, Swarm
from sim.base.units import Region
from sim.cells.cell import kind_at
from sim.cells.grid import MATERIAL_MASK, POWDER, Grid
from sim.jit.arrays import Array2D
from sim.jit.bits import signed
from sim.jit.kernel import helper, kernel
from sim.world.world import World

HEAD = (255.0, 176.0, 92.0)
THORAX = (196.0, 66.0, 34.0)
ABDOMEN = (244.0, 104.0, 48.0)

_DEAD = (150.0, 146.0, 156.0)
_LENGTH = 2
_HIDDEN = 0.5  # how much of an ant shows in powder or liquid


def paint_ants(world: World, region: Region, pixels: NDArray[np.uint32]) -> None:
    """Paints what lies in `region`, whose picture is `pixels`."""
    if world.ants.swarm.size:
        _paint(world.cells.grid, world.ants.swarm, region.x, region.y, pixels)


@kernel
def _paint(grid: Grid, ants: Swarm, left: int, top: int, pixels: Array2D[np.uint32]) -> None:
    for ant in ants:
        x, y = ant.x - left, ant.y - top
        if not (-_LENGTH <= x < pixels.shape[1] + _LENGTH and -_LENGTH <= y < pixels.shape[0] + _LENGTH):
            continue
        decay = max(signed(ant.harm) - FATAL_HARM, -1)
        opacity = (1 - max(decay, 0) / CORPSE_TICKS) * (_HIDDEN if ant.pose == ADRIFT else 1.0)
        waist_x, waist_y = x - ACROSS[ant.last_step], y - DOWN[ant.last_step]
        tail_x, tail_y = waist_x - ACROSS[ant.step_before], waist_y - DOWN[ant.step_before]
        for column, row, color in ((tail_x, tail_y, ABDOMEN), (waist_x, waist_y, THORAX), (x, y, HEAD)):
            behind_ground = ant.pose not in (NEW, ADRIFT) and kind_at(grid, column + left, row + top) >= POWDER
            if not behind_ground:
                _dab(pixels, column, row, _DEAD if decay >= 0 else color, opacity)
        if ant.matter:
            _dab(pixels, x + ACROSS[ant.heading], y + DOWN[ant.heading], _load(grid, ant), opacity)


@helper
def _load(grid: Grid, ant: Any) -> Rgb:
    return unpack(ant.art) if ant.art else lit(color_of(grid.materials[ant.matter & MATERIAL_MASK]), 0.25)


@helper
def _dab(pixels: NDArray[np.uint32], x: int, y: int, color: Rgb, opacity: float) -> None:
    if 0 <= x < pixels.shape[1] and 0 <= y < pixels.shape[0]:
        pixels[y, x] = pack(mix(unpack(pixels[y, x]), color, opacity))
