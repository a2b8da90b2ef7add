"""Solids burn from the surface inward. It is the same under every version of `fire`, which may only put them out.

A flammable cell catches by chance when it is hot, or is beside a flame, something hot or a burning neighbour.
It gives off flames for its material's time, and is then gone, unless something has quenched it.
"""

import numpy as np
from numpy.typing import NDArray

from sim.actors.solids.state import SIDES, UNBONDED, SolidCells
from sim.cells.grid import AIR, FIRE, KIND_MASK, MARGIN_X, MARGIN_Y, MATERIAL_MASK, REPAINT
from sim.cells.layers import PER_KELVIN, TEMPERATURE
from sim.cells.masks import bounding
from sim.edits.shapes import around
from sim.physics import patches
from sim.world.turn import Turn
from sim.world.world import World

_CATCHING = 0.3  # the chance in a tick, at a flammability of 1
_FLARING = 0.2  # the chance in a tick that a burning cell gives off a flame

Indices = NDArray[np.intp]


def burn(turn: Turn) -> None:
    world, cells, table = turn.world, turn.world.solids.cells, turn.grid.materials
    if not (world.cells.may_hold(FIRE) or TEMPERATURE in world.cells.slots or cells["burning"].any()):
        return
    fuels = np.flatnonzero((table["flammability"][cells["material"]] > 0) | (cells["burning"] > 0))
    fuels = fuels[(world.solids.sides[fuels] == UNBONDED).any(axis=1)]
    own, places = cells.take(fuels), _places_around(world, cells.take(fuels))
    lit, fuel = own["burning"] > 0, table[own["material"]]
    wet = (table["quenches"][turn.grid.matter[places] & MATERIAL_MASK] > 0).any(axis=1)
    beside_lit = (np.append(cells["burning"], 0)[world.solids.sides[fuels]] > 0).any(axis=1)
    heated = world.solids.warmth["temperature"][fuels] >= fuel["ignites_at"] * PER_KELVIN
    kindled = (beside_lit | heated | _hot(world, places, fuel["ignites_at"])) & ~wet & ~lit
    if not (lit | kindled).any():
        return
    draws = turn.chances(len(fuels))
    caught, spent = kindled & (draws < _CATCHING * fuel["flammability"]), (own["burning"] == 1) & ~wet
    cells["burning"][fuels] = np.where(caught, fuel["burn_ticks"], np.where(lit & ~wet, own["burning"] - 1, 0))
    flaring = lit & ~wet & ~spent & (draws < _FLARING) & (table["kind"][fuel["burns_to"]] == FIRE)
    _give_off(world, own[flaring | spent], world.solids.sides[fuels[flaring | spent]])
    for x, y in np.unique(np.stack([own["x"], own["y"]], axis=1)[lit | caught] // 8 * 8, axis=0).tolist():
        world.cells.touch(around([(x, y)], 12), REPAINT)
    world.solids.remove(np.bincount(fuels[spent], minlength=len(cells)) > 0)
    world.note_movement()


def _places_around(world: World, cells: SolidCells) -> Indices:
    """Where the grid has the cell under each, and the four beside that."""
    (width, height), (across, down) = world.size, np.array([(0, 0), *SIDES]).T
    xs = (np.floor(cells["x"])[:, None] + across).clip(-1, width).astype(np.intp)
    ys = (np.floor(cells["y"])[:, None] + down).clip(-1, height).astype(np.intp)
    return (ys + MARGIN_Y) * world.cells.grid.pitch + xs + MARGIN_X


def _hot(world: World, places: Indices, kelvins: NDArray[np.float64]) -> NDArray[np.bool_]:
    grid = world.cells.grid
    hot = grid.state[places] & KIND_MASK == FIRE
    if TEMPERATURE in world.cells.slots:
        hot |= grid.wide[world.cells.slots[TEMPERATURE], places] >= kelvins[:, None] * PER_KELVIN
    return hot.any(axis=1)


def _give_off(world: World, cells: SolidCells, sides: NDArray[np.int32]) -> None:
    """Puts what each cell `burns_to` just outside a bare side of it, if there is air there."""
    out = 1j ** (3 - (sides[:, ::-1] == UNBONDED).argmax(axis=1)) * (cells["cos"] + 1j * cells["sin"])
    xs, ys = np.floor(cells["x"] + out.real).astype(np.intp), np.floor(cells["y"] + out.imag).astype(np.intp)
    inside = (xs >= 0) & (xs < world.size[0]) & (ys >= 0) & (ys < world.size[1])
    if inside.any():
        xs, ys, products = xs[inside], ys[inside], world.cells.grid.materials["burns_to"][cells["material"][inside]]
        region = bounding(xs, ys)
        ids = np.zeros((region.height, region.width), np.uint8)
        ids[ys - region.y, xs - region.x] = products
        patches.paint(world.cells, region, (ids > 0) & (world.cells.kinds(region) == AIR), ids)
