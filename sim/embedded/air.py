"""A runtime's air: its arrays, and the list of stirred blocks that a level holds."""

from typing import Any

import numpy as np

from sim.actors.air.air import lattice_of
from sim.actors.air.state import BLOCK, BOUNDS, FACES, NODE, PARTS, SAVED_BLOCK
from sim.base.limits import MAX_CELLS, MAX_SIDE
from sim.cells.arena import Scratch, extended, release, resized, room
from sim.cells.bounds import ANY, FLAG, Bounds, Values, up_to
from sim.jit.kernel import helper, routine
from sim.jit.pointers import address_of
from sim.physics.air.blocks import PLACES, Atmosphere, air_of, block_at, corner_of, flows
from sim.world.record import WorldRecord, arena_of, table

_VALUES: dict[str, Values] = {
    **dict.fromkeys(("column", "row"), (-1, MAX_SIDE // BLOCK)),
    "cells": ANY,
    "pent": FLAG,
    "faces": ANY,
    **BOUNDS,
}
SAVED = Scratch(
    "level.air",
    SAVED_BLOCK,
    lambda world: world.air.stirred_blocks(),
    Bounds(up_to(MAX_CELLS // BLOCK**2 + 100_000), _VALUES),
    lasting=True,
)
_NODES, _FACES, _STIRRED, _TOTAL = (
    Scratch(f"air.all {name}", kind, lasting=True)
    for name, kind in (("nodes", NODE), ("faces", FACES), ("stirred", np.uint8), ("stirred total", np.int64))
)

_lattice_of = helper(lattice_of)


@routine
def make_room(world: WorldRecord, flowing: bool) -> None:
    """Air that starts or stops flowing goes calm."""
    arena, (columns, rows, pitch, blocks) = arena_of(world), _lattice_of(world.width, world.height)
    places = room(arena, PLACES, 8)
    if not places[0] or flowing != (places[4] > 0):
        release(arena, _NODES)
        release(arena, _FACES)
        release(arena, _STIRRED)
        blocks, total = blocks * flowing, room(arena, _TOTAL, 1)
        places[0], places[1] = address_of(room(arena, _NODES, PARTS * blocks)), address_of(room(arena, _FACES, blocks))
        places[2], places[3], total[0] = address_of(room(arena, _STIRRED, blocks)), address_of(total), 0
        places[4], places[5], places[6], places[7] = blocks, columns, rows, pitch


@routine
def save(world: WorldRecord) -> None:
    air = air_of(world)
    resized(arena_of(world), SAVED, 0)
    for block in range(len(air.stirred) if air.total[0] else 0):
        if air.stirred[block]:
            saved, (x, y) = extended(arena_of(world), SAVED, 1)[0], corner_of(air, block)
            saved.column, saved.row = x // BLOCK, y // BLOCK
            for part in range(PARTS):
                saved.nodes[part] = air.nodes[part, block]
                if not _is_within(air, saved, 0):
                    _calm(saved.nodes[part])
            for nth in range(2 * BLOCK):
                saved.faces[nth // BLOCK, nth % BLOCK] = air.faces[block, nth // BLOCK, nth % BLOCK]


@routine
def restore(world: WorldRecord) -> None:
    air = air_of(world)
    for saved in table(world, SAVED):
        if flows(air) and _is_within(air, saved, 1):
            block = block_at(air, saved.column * BLOCK, saved.row * BLOCK)
            for part in range(PARTS if _is_within(air, saved, 0) else 0):
                air.nodes[part, block] = saved.nodes[part]
            for nth in range(2 * BLOCK):
                air.faces[block, nth // BLOCK, nth % BLOCK] = saved.faces[nth // BLOCK, nth % BLOCK]
            air.total[0] += not air.stirred[block]
            air.stirred[block] = 1
    release(arena_of(world), SAVED)


@helper
def _is_within(air: Atmosphere, saved: Any, border: int) -> bool:
    return -border <= saved.column < air.columns and -border <= saved.row < air.rows


@helper
def _calm(node: Any) -> None:
    node.cells, node.pent = 0, 0
    node.pressure = node.warmth = node.lack = node.vx = node.vy = 0
