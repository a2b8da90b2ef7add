"""Lets the pieces that have broken off fall, as bodies. None becomes powder, so every material's total is kept."""

from collections.abc import Iterator

import numpy as np

from sim.base.units import Region
from sim.cells.arena import Scratch, shaped
from sim.cells.masks import Mask
from sim.jit.emission import entry
from sim.jit.kernel import kernel
from sim.physics.embedded.host import clock_of
from sim.physics.islands.search import loose_islands
from sim.physics.lifting import lift
from sim.rules.debris import embedded
from sim.rules.debris.falling import CRUMB
from sim.rules.debris.structural.analysis import STRENGTH, find_breaks
from sim.rules.debris.structural.blocks import BLOCKS, cut_up, draw_block
from sim.world.record import WorldRecord, arena_of, table, value
from sim.world.turn import Turn
from sim.world.world import World

EVERY = 8
"""Ticks between two analyses, while anything moves."""

_TOTALS, _BLOCK = Scratch("structure.totals", np.int64, least=2), Scratch("structure.block", np.bool_)
_ANALYSED = Scratch("structure.analysed", np.int64, least=1)  # a tick and 1. It only spares an idle analysis


def collapse(turn: Turn) -> None:
    world = turn.world
    stirring = bool(world.woken or world.bodies.moving)
    if blocks := [*_blocks(world, turn.run(_broken_pieces, world.last_change, stirring), turn[CRUMB])]:
        for region, where in blocks:
            lift(world, region, where, "", "debris")
        for region, where in loose_islands(world, world.bodies.notice_terrain()):
            lift(world, region, where, "", "debris")
    if world.bodies.moving:  # terrain that falls by itself is matter that has yet to come to rest
        world.active += sum(body.shape == "debris" and not body.asleep for body in world.bodies.all())


@entry
def collapse_embedded(world: WorldRecord) -> None:
    """`drop_islands` comes before it, and again after it."""
    for piece in range(_broken_pieces(world, clock_of(world).last_change, world.woken != 0)):
        box, count = cut_up(world, piece)
        for label in range(1, count + 1):
            block = table(world, BLOCKS)[label]
            if block.cells >= value(world, CRUMB):
                where = shaped(arena_of(world), _BLOCK, (block.bottom - block.top, block.right - block.left))
                draw_block(world, box, label, where)
                embedded.lift(world, box[0] + block.left, box[1] + block.top, where)
                table(world, embedded.CRUMBS_SPARED)[0] = True


@kernel
def _broken_pieces(world: WorldRecord, last_change: int, stirring: bool) -> int:
    """Terrain is also analysed as soon as all is still, so that a world never rests with a break still to come."""
    still, analysed = last_change <= world.tick and not (world.active or stirring), table(world, _ANALYSED)
    if not (world.gravity and (last_change >= analysed[0] if still else world.tick % EVERY == 0)):
        return 0
    analysed[0] = world.tick + 1
    find_breaks(world, value(world, STRENGTH), table(world, _TOTALS))
    return table(world, _TOTALS)[1]


def _blocks(world: World, pieces: int, least: int) -> Iterator[tuple[Region, Mask]]:
    """One with fewer cells than `least` holds on."""
    for piece in range(pieces):
        box, count = cut_up(world.core.record(), piece)
        for label, (left, top, right, bottom, cells) in enumerate(world.core[BLOCKS][1 : count + 1].tolist(), 1):
            if cells >= least:
                draw_block(world.core.record(), box, label, where := np.empty((bottom - top, right - left), np.bool_))
                yield Region(box[0] + left, box[1] + top, right - left, bottom - top), where
