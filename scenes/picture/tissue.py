"""Paints living cells: pale at a membrane, deep in the flesh, and fading as their vigour goes."""

import numpy as np

from scenes.picture.color import Rgb, color_of, lit, mix, pack, unpack
from sim.cells.arena import Scratch
from sim.cells.bounds import ANY, BY_MATERIAL, Bounds, some_of
from sim.cells.cell import material_at, place, properties_at
from sim.cells.grid import STATIC, Grid
from sim.cells.layers import ART, NO_SLOT
from sim.jit.arrays import Array2D
from sim.jit.bits import signed
from sim.jit.kernel import helper, routine
from sim.model.roles import LIVING, roles_of
from sim.physics.tissue.habitat import FRAILTY, FULL_VIGOUR
from sim.world.record import WorldRecord, find_slot, grid_of, present, table

_REACH = 3
_MEMBRANE = (255.0, 236.0, 214.0)
_OWN_LIGHT = 0.55  # against that of plain terrain, which has the grain, the texture and the lit edges

_ROLES = Scratch("picture.roles", np.uint8, lambda world: roles_of(world.settings.materials), Bounds(BY_MATERIAL, ANY))
_ALIVE = Scratch(
    "picture.alive",
    np.int64,
    lambda world: np.flatnonzero(roles_of(world.settings.materials) & LIVING),
    some_of(STATIC),
)


@routine
def paint_tissue(world: WorldRecord, left: int, top: int, pixels: Array2D[np.uint32]) -> None:
    if not len(present(world, table(world, _ALIVE))):
        return
    grid, roles, art, frailties = grid_of(world), table(world, _ROLES), find_slot(world, ART), find_slot(world, FRAILTY)
    sky = color_of(grid.materials[0])
    for row in range(pixels.shape[0]):
        for column in range(pixels.shape[1]):
            x, y = left + column, top + row
            at = place(grid, x, y)
            if roles[material_at(grid, x, y)] & LIVING and (art == NO_SLOT or not grid.wide[art, at]):
                color = mix(unpack(pixels[row, column]), _flesh(grid, x, y), _OWN_LIGHT)
                frailty = 0.0 if frailties == NO_SLOT else signed(grid.narrow[frailties, at]) / FULL_VIGOUR
                pixels[row, column] = pack(mix(color, sky, 0.75 * frailty))


@helper
def _flesh(grid: Grid, x: int, y: int) -> Rgb:
    bare = _bareness(grid, x, y)
    return mix(lit(color_of(properties_at(grid, x, y)), bare - 0.3), _MEMBRANE, min(2 * bare * bare, 0.45))


@helper
def _bareness(grid: Grid, x: int, y: int) -> float:
    """The share of the cells along eight short rays that are of another material."""
    own, others = material_at(grid, x, y), 0
    for step in range(1, _REACH + 1):
        for dy in range(-1, 2):
            for dx in range(-1, 2):
                others += material_at(grid, x + step * dx, y + step * dy) != own
    return others / (8 * _REACH)
