"""The cells that a body loses to its own heat: those that have burnt away, melted or boiled."""

import numpy as np

from sim.actors.bodies import raster
from sim.actors.bodies.body import Body
from sim.actors.bodies.lattice import WarmCells, lattice_of, unpacked
from sim.actors.bodies.sprite import Patch, Sprite
from sim.cells.grid import FIRE
from sim.cells.masks import Mask
from sim.jit.arrays import Array2D
from sim.physics import patches
from sim.physics.burning import LIT, SPENT
from sim.physics.heat.table import table_of
from sim.world.turn import Turn
from sim.world.world import World


def has_spent_cells(world: World, body: Body) -> bool:
    """It spares a ball or a box from being made a sprite for nothing."""
    return any(map(np.any, _spent(world, unpacked(body), lattice_of(body, world.settings.materials).ids)))


def shed_spent_cells(turn: Turn, body: Body, sprite: Sprite) -> Mask:
    """Puts what those cells leave into the grid, and returns them."""
    world, cells = turn.world, unpacked(body)
    table, ids = world.settings.materials, sprite.patch(world.settings.materials).ids
    lost, melted = _spent(world, cells, ids)
    if lost.any():
        fuel = table.records[ids[lost]]
        draws = turn.chances(len(fuel))
        others = fuel["burns_to"] * (table.records["kind"][fuel["burns_to"]] != FIRE)
        products = np.where((draws < fuel["residue_share"]) & (fuel["residue"] > 0), fuel["residue"], others)
        _leave(turn, body, cells, lost, products)
    if melted.any() and _leave(turn, body, cells, melted, table.records["heats_to"][ids[melted]]):
        lost |= melted
    return lost


def _spent(world: World, cells: WarmCells, ids: Array2D[np.uint8]) -> tuple[Mask, Mask]:
    """Those that have burnt away, and those that have melted or boiled."""
    thermal, burnt = table_of(world), (cells["burn"] == LIT | SPENT) & (ids > 0)
    melted = (cells["temperature"] > thermal["high"][ids]) & (cells["latent"] >= thermal["to_heat"][ids])
    return burnt, melted & ~burnt & world.settings.heat_spreads


def _leave(turn: Turn, body: Body, cells: WarmCells, where: Mask, products: raster.Indices) -> bool:
    """False if there is no air for them."""
    patch, warmth = Patch.blank(*where.shape[::-1]), np.zeros_like(cells)
    patch.ids[where], warmth["temperature"] = products, cells["temperature"]
    rows, columns = np.nonzero(patch.ids)
    patch.shades[rows, columns] = (rows * 7 + columns * 11) & 15
    return not rows.size or patches.scatter(turn.world.cells, patch, *raster.places(body, rows, columns), warmth)
