"""Reactions between the cells of the grid and the faces of bodies and solids."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from sim.cells.arena import Scratch, room, shaped
from sim.cells.cell import amount_at, convert, kind_at, material_at
from sim.cells.grid import AIR, FULL, RESTLESS, Grid, within
from sim.cells.marks import has_moved, mark_cell
from sim.cells.masks import bounding
from sim.jit.bits import scramble
from sim.jit.kernel import helper, kernel
from sim.physics.converting import transform_warm
from sim.physics.heat.units import shared_slot
from sim.physics.reacting import OUTCOMES, PAIRS
from sim.rules.coupling.body_table import BodyTable
from sim.rules.coupling.faces import faces_of
from sim.rules.coupling.hull import SPRITE, Hull, Hulls, SpriteMasks, local, mask_at
from sim.rules.coupling.solid_table import SolidTable
from sim.world.record import WorldRecord, arena_of, grid_of
from sim.world.turn import Turn
from sim.world.world import World

_EVERY = 4  # ticks. Each loss means new shapes for a body
_LOST = Scratch("coupling.lost cells", (np.int64, 2))


def reactive_names(world: World) -> frozenset[str]:
    """The materials that may have a partner in the grid."""
    pairs, seen, names = world.core[PAIRS], world.cells.grid.seen.copy(), world.settings.materials.names
    seen[0] = 1
    return frozenset(names[each] for each in pairs[seen[pairs[:, ::-1]] > 0].tolist())


def corrode(turn: Turn, table: BodyTable | SolidTable, chosen: NDArray[np.bool_]) -> None:
    """For some of a table's hulls, before the walls are raised."""
    world = turn.world
    if total := turn.run(_corrode, table.hulls[chosen], table.masks, table.materials()):
        xs, ys = world.core[_LOST][:total].T
        where = np.zeros((region := bounding(xs, ys))[:1:-1], np.bool_)
        where[ys - region.y, xs - region.x] = True
        (world.bodies if isinstance(table, BodyTable) else world.solids).erase(region, where)


@kernel
def _corrode(world: WorldRecord, hulls: Hulls, masks: SpriteMasks, materials: SpriteMasks) -> int:
    """Lists in `_LOST` the places of the hulls' cells that have become something else, and counts them."""
    grid, arena, luck, total = grid_of(world), arena_of(world), scramble(world.seed ^ world.tick << 16), 0
    outcomes = shaped(arena, OUTCOMES, (world.material_count, world.material_count))
    for hull in hulls:
        for face in faces_of(arena, grid, hull, masks, hull.left < hull.right and hull.top < hull.bottom):
            x, y, own = face.out_x, face.out_y, _material_of(hull, materials, face.x, face.y)
            chance, mine, theirs = _outcome(outcomes, own, material_at(grid, x, y))
            if chance and within(world, x, y):
                mark_cell(grid, RESTLESS, x, y)
                chance *= _EVERY * (min(amount_at(grid, x, y) / FULL, 1.0) if material_at(grid, x, y) else 1.0)
                draw = scramble(luck ^ ((face.dx + 1) << 44 | (face.dy + 1) << 42 | y << 20 | x)) & 0xFFFFFF
                if world.tick % _EVERY == 0 and draw < chance * 0x1000000 and not has_moved(grid, face.x, face.y):
                    if theirs != material_at(grid, x, y):
                        transform_warm(grid, x, y, theirs, True, shared_slot(world))
                    if mine != own:
                        total = _lose(world, grid, face.x, face.y, mine, total)
    return total


@helper
def _material_of(hull: Hull, materials: SpriteMasks, x: int, y: int) -> int:
    along, across = local(hull, x + 0.5, y + 0.5)
    return mask_at(hull, materials, along, across) if hull.shape == SPRITE else hull.material


@helper
def _outcome(outcomes: NDArray[Any], own: int, other: int) -> tuple[float, int, int]:
    if outcomes[own, other]["chance"]:
        return outcomes[own, other]["chance"], outcomes[own, other]["mine"], outcomes[own, other]["theirs"]
    return outcomes[other, own]["chance"], outcomes[other, own]["theirs"], outcomes[other, own]["mine"]


@helper
def _lose(world: WorldRecord, grid: Grid, x: int, y: int, product: int, total: int) -> int:
    if kind_at(grid, x, y) == AIR:
        convert(grid, x, y, product)
    lost = room(arena_of(world), _LOST, total + 1)
    lost[total, 0], lost[total, 1] = x, y
    return total + 1
