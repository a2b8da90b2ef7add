"""Makes a runtime's grid, completes what a level has brought, and digests a world."""

from typing import Any

import numpy as np

from sim.base.limits import MAX_MATERIALS, MAX_SIDE, MAX_TICK
from sim.cells.arena import Scratch, room
from sim.cells.bounds import ONE, Bounds, Values
from sim.cells.cell import material_at, place
from sim.cells.grid import CHUNK, MATERIAL_MASK, index
from sim.cells.layers import NO_SLOT
from sim.cells.properties import PROPERTIES
from sim.cells.shades import fresh_shade
from sim.cells.sharing import BOARD_WORDS
from sim.cells.upkeep import layout_of
from sim.embedded import air, script
from sim.embedded.layers import KNOWN_LAYERS, slot_with
from sim.jit.bits import scramble, signed
from sim.jit.emission import entry
from sim.jit.kernel import helper, routine
from sim.jit.pointers import address_of
from sim.physics.embedded import blasts, events
from sim.physics.embedded.terrain import take_cuts
from sim.physics.sources import SOURCES
from sim.world.record import WorldRecord, arena_of, clipped, grid_of, table
from sim.world.world import World

_HEAD: dict[str, Values] = {
    "width": (1, MAX_SIDE),
    "height": (1, MAX_SIDE),
    "material_count": (1, MAX_MATERIALS),
    "tick": (0, MAX_TICK),
    "active": (0, 1 << 40),
}


def _head(world: World) -> list[tuple[int, ...]]:
    return [(*world.size, len(world.settings.materials), world.tick, world.active)]


HEAD = Scratch("level.head", np.dtype([(name, np.int64) for name in _HEAD]), _head, Bounds(ONE, _HEAD), lasting=True)
_WEIGHT, _STATE, _AWAKE, _TOUCHED, _SEEN = (
    Scratch(f"grid.{name}", np.uint8, lasting=True) for name in ("weight", "state", "awake", "touched", "seen")
)
_MATTER, _MATERIALS = (
    Scratch("grid.matter", np.uint32, lasting=True),
    Scratch("grid.materials", PROPERTIES, lasting=True),
)
_MARKS, _BOARD = Scratch("grid.marks", np.int64, lasting=True), Scratch("grid.board", np.int64, lasting=True)

_layout_of = helper(layout_of)


@entry
def make_grid(world: WorldRecord) -> None:
    arena, head = arena_of(world), table(world, HEAD)[0]
    world.width, world.height, world.material_count = head.width, head.height, head.material_count
    world.tick, world.active, world.right, world.bottom = head.tick, head.active, head.width, head.height
    world.pitch, world.rows, world.columns, world.bands = _layout_of(head.width, head.height)
    cells, chunks = world.rows * world.pitch, -(-head.width // CHUNK) * -(-head.height // CHUNK)
    world.weight, world.state = address_of(room(arena, _WEIGHT, cells)), address_of(room(arena, _STATE, cells))
    world.matter, world.touched = address_of(room(arena, _MATTER, cells)), address_of(room(arena, _TOUCHED, chunks))
    world.marks = address_of(room(arena, _MARKS, 2 * world.columns * world.rows))
    world.awake = address_of(room(arena, _AWAKE, world.columns * world.bands))
    world.materials = address_of(room(arena, _MATERIALS, MAX_MATERIALS))
    world.seen, world.board = (
        address_of(room(arena, _SEEN, MAX_MATERIALS)),
        address_of(room(arena, _BOARD, BOARD_WORDS)),
    )


@entry
def regrain(world: WorldRecord) -> bool:
    """Cancels the shades of cells that were painted at the start, so that they compress. It is its own inverse.

    False if a cell holds a material that the level lacks.
    """
    grid, highest = grid_of(world), 0
    for y in range(grid.height):
        for x in range(grid.width):
            material = material_at(grid, x, y)
            grid.matter[place(grid, x, y)] ^= fresh_shade(x, y, 0) * (material != 0)
            highest = max(highest, material)
    return highest < world.material_count


@entry
def restore(world: WorldRecord) -> bool:
    """False if the level's lists do not fit one another."""
    air.restore(world)
    take_cuts(world)
    sound = len(table(world, script.SOURCE_NAMES)) == len(table(world, SOURCES)) and blasts.restore(world)
    for step in table(world, script.STEPS):
        sound &= _is_sound(world, step)
    return sound and events.cells_in(table(world, events.EVENTS)) == len(table(world, events.CELLS))


@entry
def prepare_to_save(world: WorldRecord) -> None:
    head = table(world, HEAD)[0]
    head.tick, head.active = world.tick, world.active
    air.save(world)


@entry
def checksum(world: WorldRecord) -> int:
    """Of the tick, the cells, and the grains in flight. A layer of zeros counts as none."""
    grid, digest = grid_of(world), scramble(world.tick)
    for y in range(grid.height):
        start, stop = index(grid, 0, y), index(grid, grid.width, y)
        digest = scramble(digest ^ _digest(grid.matter[start:stop], 1) ^ _digest(grid.state[start:stop], 2))
        for layer in table(world, KNOWN_LAYERS):
            slot = NO_SLOT if layer.cosmetic else slot_with(world, layer.key)
            if slot != NO_SLOT and layer.bits == 16:
                digest ^= _digest(grid.narrow[slot, start:stop], layer.key)
            elif slot != NO_SLOT:
                digest ^= _digest(grid.wide[slot, start:stop], layer.key)
    for grain in table(world, blasts.GRAINS):
        digest = scramble(scramble(digest ^ grain.x << 32 ^ grain.y) ^ signed(grain.matter) & MATERIAL_MASK)
    return digest


@helper
def _digest(row: Any, salt: int) -> int:
    digest, salt = 0, scramble(salt)
    for x in range(len(row)):
        digest ^= scramble(salt ^ x << 32 ^ signed(row[x])) if row[x] else 0
    return digest


@routine
def _is_sound(world: WorldRecord, step: Any) -> bool:
    box, row = (step.left, step.top, step.right, step.bottom), step.row
    cells, inside = (step.right - step.left) * (step.bottom - step.top), box[0] < box[2] and clipped(world, box) == box
    if step.op <= script.HEAT:
        return inside and (row == script.NONE or row + cells <= len(table(world, script.SHAPES)))
    if step.op == script.LAYER:
        return inside and 0 <= row <= len(table(world, script.WORDS)) - cells
    if step.op == script.SOURCE:
        return 0 <= row < len(table(world, script.NEW_SOURCES))
    if step.op == script.ARM:
        return 0 <= row < len(table(world, script.TRIGGERS))
    if step.op == script.BODY and 0 <= row < len(table(world, script.BODIES)):
        cells = events.cells_in(table(world, script.BODIES)[row : row + 1])
        return 0 <= step.count <= len(table(world, script.BODY_CELLS)) - cells
    return step.op != script.BODY
