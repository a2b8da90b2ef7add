"""Heat in deformable solids. Their cells conduct along bonds, trade heat with the grid beside them, and melt.

They have a turn every `EVERY` ticks, and do that many ticks' work in it.
"""

import math

import numpy as np

from sim.actors.bodies.sprite import Patch
from sim.actors.solids.state import SIDES, UNBONDED, SolidCells, SolidWarmth
from sim.cells.grid import CHUNK, REPAINT, inside, within
from sim.cells.layers import TEMPERATURE, coded
from sim.jit.arrays import Array2D
from sim.jit.kernel import helper, kernel
from sim.physics import patches
from sim.physics.heat.bodies import EVERY
from sim.physics.heat.contact import conductance
from sim.physics.heat.hot_tiles import count_down, heat_scope
from sim.physics.heat.table import table_of, unstable
from sim.physics.heat.units import VISIBLE
from sim.rules.heat import contacts
from sim.rules.heat.bodies import absorb, touch, touch_grid
from sim.world.record import WorldRecord, grid_of
from sim.world.turn import Turn
from sim.world.world import World

_BURNING = coded(1_000)


def conduct(turn: Turn) -> None:
    world, solids = turn.world, turn.world.solids
    warm = bool(solids.warmth.view(np.uint64).any() or unstable(table_of(world))[solids.cells["material"]].any())
    if world.tick % EVERY == 0 and (warm or TEMPERATURE in world.cells.slots):
        world.conducting += turn.run(_conduct, solids.cells, solids.sides, solids.warmth)
        if warm:
            contacts.between_solids(world)
            _melt(world)


def _melt(world: World) -> None:
    """A cell for which there is no air nearby waits."""
    solids, table = world.solids, table_of(world)
    ids, warmth = solids.cells["material"], solids.warmth
    if (due := (warmth["temperature"] > table["high"][ids]) & (warmth["latent"] >= table["to_heat"][ids])).any():
        cells, heat = solids.cells[due], warmth[due]
        products, heat["latent"] = world.settings.materials.records["heats_to"][ids[due]].astype(np.uint8), 0
        xs, ys = (np.floor(cells[axis]).astype(np.intp)[products > 0] for axis in "xy")
        melt = Patch(products, cells["shade"], np.zeros(len(cells), np.uint32))
        if not xs.size or patches.scatter(world.cells, melt, xs, ys, heat):
            solids.remove(due)


@kernel
def _conduct(world: WorldRecord, cells: SolidCells, sides: Array2D[np.int32], warmth: SolidWarmth) -> int:
    """Returns how many of its cells, and of the grid's, it changed."""
    scope = heat_scope(world)
    grid, changes = grid_of(world), 0
    count_down(world, scope)
    for nth, cell in enumerate(cells):
        own, before = scope.table[cell.material], (warmth[nth].temperature, warmth[nth].latent)
        if cell.burning:
            warmth[nth].temperature = max(warmth[nth].temperature, _BURNING)
        for side in range(4 if within(scope, math.floor(cell.x), math.floor(cell.y)) else 0):
            near = sides[nth, side]
            if near == UNBONDED:
                x, y = _beside(cell.x, cell.y, cell.cos, cell.sin, side)
                changes += within(scope, x, y) and touch_grid(grid, scope, x, y, warmth[nth], own, False)
            elif side < 2:
                other = scope.table[cells[near].material]
                contact = EVERY * conductance(own, other, False)
                warmth[near].temperature = touch(warmth[nth], own, warmth[near].temperature, other, 1.0, contact, False)
        absorb(warmth[nth], own)
        if before != (warmth[nth].temperature, warmth[nth].latent):
            changes += 1
            if before[0] > VISIBLE and inside(grid, math.floor(cell.x), math.floor(cell.y)):
                grid.touched[int(cell.y) // CHUNK, int(cell.x) // CHUNK] |= REPAINT
    return changes


@helper
def _beside(x: float, y: float, cos: float, sin: float, side: int) -> tuple[int, int]:
    dx, dy = SIDES[side]
    return math.floor(x + dx * cos - dy * sin), math.floor(y + dx * sin + dy * cos)
