"""A runtime's charges, fronts and grains: what `Blasts` holds in the editor."""

from typing import Any

import numpy as np

from sim.actors.blasts.blasts import SPARK_CELLS, as_laid
from sim.actors.blasts.front import burnt, find_arrivals, travelled
from sim.actors.blasts.state import (
    FASTEST_SOUND,
    FLYING,
    GRAIN,
    GRAIN_UNITS,
    MAX_FRONT_CELLS,
    MAX_GRAINS,
    MAX_RADIUS,
    MAX_TRAVEL,
    MIN_RADIUS,
    SLOWEST_SOUND,
    STRANDED,
    Planes,
)
from sim.base.limits import MAX_COORDINATE, MAX_SIDE, MAX_TICK
from sim.cells.arena import Scratch, extended, remove, resized
from sim.cells.bounds import ANY, Bounds, Values, up_to
from sim.cells.filling import touch_box
from sim.cells.grid import AMOUNT_SHIFT, MATERIAL_MASK, REPAINT, Box, inside
from sim.jit.arrays import Array2D
from sim.jit.bits import signed
from sim.jit.kernel import helper, routine
from sim.jit.pointers import address_of, array_at
from sim.physics.embedded import events
from sim.world.record import WorldRecord, arena_of, clipped, grid_of, table
from sim.world.world import World

_MOST_CHARGES, _MOST_CELLS = 1 << 16, MAX_FRONT_CELLS + (2 * MAX_TRAVEL + 1) ** 2
_PLACE = (-MAX_COORDINATE, MAX_COORDINATE)
_CHARGE: dict[str, Values] = {"x": _PLACE, "y": _PLACE, "radius": (MIN_RADIUS, MAX_RADIUS)}
_FRONT: dict[str, Values] = {
    **_CHARGE,
    "sound": (SLOWEST_SOUND, FASTEST_SOUND),
    "age": (0, MAX_TICK),
    "left": (0, MAX_SIDE),
    "top": (0, MAX_SIDE),
    **dict.fromkeys(("width", "height"), (1, 2 * MAX_TRAVEL + 1)),
    **dict.fromkeys(("start", "farthest"), ANY),  # in the planes, and how far it has to go. Loading works both out
}
_GRAIN: dict[str, Values] = {**dict.fromkeys(GRAIN.names or (), ANY), "phase": (FLYING, STRANDED)}


def _list(name: str, kind: Any, make: Any, most: int, values: Any) -> Scratch:
    return Scratch(f"level.{name}", kind, make, Bounds(up_to(most), values), lasting=True)


def _record(values: dict[str, Values]) -> np.dtype[Any]:
    return np.dtype([(name, np.float64 if name in ("radius", "sound", "farthest") else np.int64) for name in values])


def _charges(world: World) -> list[tuple[float, ...]]:
    return [(*each.at, each.radius) for each in world.blasts.charges]


def _fronts(world: World) -> list[tuple[float, ...]]:
    return [(*f.charge.at, f.charge.radius, f.state.sound, f.state.age, *f.region, 0, 0) for f in world.blasts.fronts]


def _joined(plane: str) -> Any:
    return lambda world: np.concatenate([[], *(getattr(each.planes, plane).ravel() for each in world.blasts.fronts)])


CHARGES = _list("charges", _record(_CHARGE), _charges, _MOST_CHARGES, _CHARGE)
FRONTS = _list("fronts", _record(_FRONT), _fronts, _MOST_CELLS, _FRONT)
GRAINS = _list("grains", GRAIN, lambda world: world.blasts.grains, MAX_GRAINS, _GRAIN)
DETOURS = _list("detours", np.uint16, _joined("detour"), _MOST_CELLS, ANY)
_SPENT = _list("spent", np.uint8, _joined("spent"), _MOST_CELLS, ANY)
_ARRIVALS = Scratch("blast.arrivals", np.float32, lasting=True)

_as_laid, _travelled, _burnt = helper(as_laid), helper(travelled), helper(burnt)


@routine
def lay(world: WorldRecord, x: float, y: float, radius: float) -> None:
    if len(table(world, CHARGES)) < _MOST_CHARGES and max(abs(x), abs(y)) <= MAX_COORDINATE:
        charge = extended(arena_of(world), CHARGES, 1)[0]
        charge.x, charge.y, charge.radius = _as_laid(x, y, radius)
        _touch_spark(world, charge.x, charge.y)


@routine
def take_charge(world: WorldRecord) -> tuple[int, int, float]:
    """The oldest, which goes off."""
    charge = table(world, CHARGES)[0]
    x, y, radius = charge.x, charge.y, charge.radius
    remove(arena_of(world), CHARGES, 0, 1)
    _touch_spark(world, x, y)
    event = events.post(world, events.BLAST, 0, 0)
    event.x, event.y, event.radius = x, y, radius
    return x, y, radius


@routine
def add_front(world: WorldRecord, x: int, y: int, radius: float, sound: float, box: Box) -> Any:
    """The caller fills its planes, and then its `farthest`."""
    arena, (left, top, right, bottom) = arena_of(world), box
    front = extended(arena, FRONTS, 1)[0]
    front.x, front.y, front.radius, front.sound, front.age = x, y, radius, sound, 0
    front.left, front.top, front.width, front.height = left, top, right - left, bottom - top
    front.start = len(table(world, DETOURS))
    extended(arena, DETOURS, front.width * front.height)
    extended(arena, _SPENT, front.width * front.height)
    extended(arena, _ARRIVALS, front.width * front.height)
    return front


@routine
def retire_fronts(world: WorldRecord) -> None:
    arena = arena_of(world)
    for nth in range(len(table(world, FRONTS)) - 1, -1, -1):
        front = table(world, FRONTS)[nth]
        if radii_of(front)[0] > front.farthest and burnt_of(front) >= 1:
            start, cells = front.start, front.width * front.height
            for later in table(world, FRONTS)[nth + 1 :]:
                later.start -= cells
            remove(arena, DETOURS, start, cells)
            remove(arena, _SPENT, start, cells)
            remove(arena, _ARRIVALS, start, cells)
            remove(arena, FRONTS, nth, 1)


@routine
def restore(world: WorldRecord) -> bool:
    """Completes what a level has brought. False if it does not fit the world."""
    cells = 0
    for front in table(world, FRONTS):
        if clipped(world, box_of(front)) != box_of(front):
            return False
        front.start, cells = cells, cells + front.width * front.height
    if cells != len(table(world, DETOURS)) or cells != len(table(world, _SPENT)):
        return False
    resized(arena_of(world), _ARRIVALS, cells)
    for front in table(world, FRONTS):
        front.farthest = find_arrivals(planes_of(world, front), arrival_of(world, front))
    for grain in table(world, GRAINS):
        known = 0 < signed(grain.matter) & MATERIAL_MASK < world.material_count and grain.matter >> AMOUNT_SHIFT != 0
        if not (known and inside(grid_of(world), grain.x // GRAIN_UNITS, grain.y // GRAIN_UNITS)):
            return False
    return True


@helper
def box_of(front: Any) -> Box:
    return front.left, front.top, front.left + front.width, front.top + front.height


@helper
def planes_of(world: WorldRecord, front: Any) -> Planes:
    shape = front.height, front.width
    detour = array_at(address_of(table(world, DETOURS)[front.start :]), np.uint16, shape)
    spent = array_at(address_of(table(world, _SPENT)[front.start :]), np.uint8, shape)
    return Planes(detour, spent, front.x - front.left, front.y - front.top, front.radius)


@helper
def arrival_of(world: WorldRecord, front: Any) -> Array2D[np.float32]:
    return array_at(address_of(table(world, _ARRIVALS)[front.start :]), np.float32, (front.height, front.width))


@helper
def radii_of(front: Any) -> tuple[float, float]:
    """A tick ago, and now."""
    before = _travelled(front.radius, front.sound, max(front.age - 1, 0))
    return before, _travelled(front.radius, front.sound, front.age)


@helper
def burnt_of(front: Any) -> float:
    return _burnt(front.radius, front.age)


@helper
def _touch_spark(world: WorldRecord, x: int, y: int) -> None:
    box = clipped(world, (x - SPARK_CELLS, y - SPARK_CELLS, x + SPARK_CELLS + 1, y + SPARK_CELLS + 1))
    touch_box(grid_of(world), box, REPAINT)
