"""The world record: all that compiled code knows of a world, laid out for any host to fill.

A stage of the core is one function of this record. It holds numbers, and the addresses of the grid and the arena.
"""

import ctypes
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from sim.base.hashing import salt_of
from sim.base.limits import MAX_MATERIALS
from sim.cells.arena import ROWS, Directory, Scratch, ask_host, room, shaped
from sim.cells.bounds import ANY, Bounds, up_to
from sim.cells.grid import CHUNK, Box, Grid
from sim.cells.layers import NO_SLOT, Layer
from sim.cells.properties import PROPERTIES
from sim.jit.bits import scramble
from sim.jit.kernel import helper, routine
from sim.jit.keys import key_of
from sim.jit.pointers import array_at
from sim.model.version import Parameter

_WHOLE = (
    *("tick", "active", "conducting", "woken"),  # as in `World`
    *("left", "top", "right", "bottom"),  # the window
    "charges",  # how many fire has made that the host has yet to take
    *("salt", "draws"),  # of the stage that is running, for `dice`
    *("seed", "ambient"),  # that as `TEMPERATURE` holds it
    *("open_left", "open_right", "open_top", "open_bottom"),
    *("has_sea", "sea_level", "sea_material", "heat_spreads", "has_heavy_gas", "material_count"),
    *("width", "height", "pitch", "rows", "columns", "bands", "narrow_layers", "wide_layers"),
    *("weight", "state", "matter", "narrow", "wide", "marks", "awake", "touched", "materials", "seen"),  # addresses
    *("arena", "board"),  # addresses too. The board is where sweeps are shared
)


class Fields(ctypes.Structure):
    _fields_ = (*((name, ctypes.c_int64) for name in _WHOLE), ("gravity", ctypes.c_double))


RECORD = np.dtype(Fields)
WorldRecord = Annotated[Any, RECORD]


def _layers(world: Any) -> list[tuple[int, int]]:
    return [(layer.key, slot) for layer, slot in world.cells.slots.items()]


def _parameters(world: Any) -> list[tuple[int, float]]:
    settings = world.settings
    chosen = ((family, each) for family in settings.catalogue for each in settings.version(family).parameters)
    return [(salt_of(family) ^ each.key, settings.value(family, each)) for family, each in chosen]


LAYERS = Scratch("layers", np.dtype([("key", np.int64), ("slot", np.int64)]), _layers, lasting=True)
PARAMETERS = Scratch(
    "parameters", np.dtype([("key", np.int64), ("value", np.float64)]), _parameters, Bounds(up_to(4_096), ANY)
)
_PRESENT = Scratch("present", np.int64)


@helper
def grid_of(world: WorldRecord) -> Grid:
    """It is out of date once a layer has been added, so call `slot` first."""
    cells, chunks = world.rows * world.pitch, (-(-world.height // CHUNK), -(-world.width // CHUNK))
    return Grid(
        array_at(world.weight, np.uint8, (cells,)),
        array_at(world.state, np.uint8, (cells,)),
        array_at(world.matter, np.uint32, (cells,)),
        array_at(world.narrow, np.uint16, (world.narrow_layers, cells)),
        array_at(world.wide, np.uint32, (world.wide_layers, cells)),
        array_at(world.marks, np.int64, (2, world.columns, world.rows)),
        array_at(world.awake, np.uint8, (world.columns, world.bands)),
        array_at(world.touched, np.uint8, chunks),
        array_at(world.materials, PROPERTIES, (MAX_MATERIALS,)),
        array_at(world.seen, np.uint8, (MAX_MATERIALS,)),
        world.width,
        world.height,
        world.pitch,
    )


@helper
def arena_of(world: WorldRecord) -> Directory:
    return array_at(world.arena, np.int64, (ROWS + 1, 3))


@helper
def window_of(world: WorldRecord) -> Box:
    return world.left, world.top, world.right, world.bottom


@helper
def clipped(world: WorldRecord, box: Box) -> Box:
    """The part of a rectangle that lies in the world, or all zeros."""
    left, top, right, bottom = max(box[0], 0), max(box[1], 0), min(box[2], world.width), min(box[3], world.height)
    return (left, top, right, bottom) if left < right and top < bottom else (0, 0, 0, 0)


@routine
def is_asleep(world: WorldRecord) -> bool:
    awake, found = array_at(world.awake, np.uint8, (world.columns, world.bands)), False
    for column in range(world.columns):
        found |= awake[column, 0] != 0
    return not found


@routine
def may_hold(world: WorldRecord, kind: int) -> bool:
    """False only if no cell is of this kind."""
    grid, found = grid_of(world), False
    for material in range(MAX_MATERIALS):
        found = found or (grid.seen[material] != 0 and grid.materials[material].kind == kind)
    return found


@routine
def present(world: WorldRecord, materials: NDArray[np.int64]) -> NDArray[np.int64]:
    """Those of some materials' ids that the world may hold. It is good until the next call."""
    found, total = shaped(arena_of(world), _PRESENT, (MAX_MATERIALS,)), 0
    for material in materials:
        if grid_of(world).seen[material]:
            found[total], total = material, total + 1
    return found[:total]


@helper
def table(world: WorldRecord, scratch: Scratch) -> NDArray[Any]:
    """What the host has worked out from the settings."""
    return room(arena_of(world), scratch)


@routine
def value(world: WorldRecord, parameter: Parameter) -> float:
    """A parameter of the running stage's version, or 0 if that does not have it."""
    for each in table(world, PARAMETERS):
        if each.key == world.salt ^ key_of(parameter):
            return each.value
    return 0.0


@routine
def find_slot(world: WorldRecord, layer: Layer) -> int:
    """A layer's row in `narrow` or `wide`, or `NO_SLOT` if nothing has used it."""
    for each in table(world, LAYERS):
        if each.key == key_of(layer):
            return each.slot
    return NO_SLOT


@routine
def slot(world: WorldRecord, layer: Layer) -> int:
    """Like `find_slot`, but the first use adds the layer."""
    if find_slot(world, layer) == NO_SLOT:
        ask_host(arena_of(world), key_of(layer), 0)
    return find_slot(world, layer)


@helper
def dice(world: WorldRecord) -> int:
    """A hash of seed, tick and stage, and of how many this stage has drawn before."""
    world.draws += 1
    return scramble(scramble(world.seed ^ world.salt) ^ world.tick << 16 ^ world.draws)
