"""What a runtime has to tell its game: pieces, bodies, blasts and triggers, oldest first."""

from typing import Any

import numpy as np

from sim.base.limits import MAX_BODY_SIDE, MAX_COORDINATE, MAX_TICK
from sim.cells.arena import Scratch, extended, remove, room
from sim.cells.bounds import ANY, Bounds, Ids, RowOf, Values, up_to
from sim.jit.kernel import helper, routine
from sim.physics.embedded.host import TEXT
from sim.world.record import WorldRecord, arena_of, table

PIECE, BODY, BLAST, TRIGGER = range(4)
_MOST_EVENTS, _MOST_CELLS = 20_000, 1 << 24

_REAL: dict[str, Values] = {
    **dict.fromkeys(("x", "y", "angle", "vx", "vy", "spin"), (-MAX_COORDINATE, MAX_COORDINATE)),
    **dict.fromkeys(("mass", "moment"), (0, 1e18)),
    **dict.fromkeys(("radius", "centre_x", "centre_y"), (0, MAX_BODY_SIDE)),
}
_WHOLE: dict[str, Values] = {
    "type": (PIECE, TRIGGER),
    "tick": (0, MAX_TICK),
    "material": Ids(),
    "name": RowOf(TEXT),
    **dict.fromkeys(("width", "height"), (0, 2 * MAX_BODY_SIDE)),
}
VALUES = _REAL | _WHOLE
EVENT = np.dtype([*((name, np.float64) for name in _REAL), *((name, np.int64) for name in _WHOLE)])
"""As `silt_event`."""

CELL = np.dtype([("art", np.uint32), ("material", np.uint8), ("shade", np.uint8)], align=True)
"""Of a piece. A body's `art` is all of its picture, alpha too."""
CELL_VALUES: dict[str, Values] = {"art": ANY, "material": Ids(), "shade": (0, 15)}

EVENTS = Scratch("level.events", EVENT, None, Bounds(up_to(_MOST_EVENTS), VALUES), lasting=True)
CELLS = Scratch("level.event cells", CELL, None, Bounds(up_to(2 * _MOST_CELLS), CELL_VALUES), lasting=True)
"""Those of each event in turn, in reading order."""

_BLANK = Scratch("events.blank", EVENT, least=1)


@routine
def post(world: WorldRecord, kind: int, width: int, height: int) -> Any:
    """Returns the event, which is good until the next. The caller fills its cells, which are the last of `CELLS`."""
    arena = arena_of(world)
    if len(table(world, EVENTS)) >= _MOST_EVENTS or len(table(world, CELLS)) + width * height > _MOST_CELLS:
        discard(world, (len(table(world, EVENTS)) + 1) // 2)
    while len(table(world, EVENTS)) and len(table(world, CELLS)) + width * height > _MOST_CELLS:
        discard(world, 1)
    extended(arena, CELLS, width * height)
    new = extended(arena, EVENTS, 1)
    new[0] = room(arena, _BLANK)[0]
    new[0].type, new[0].tick, new[0].width, new[0].height = kind, world.tick, width, height
    return new[0]


@routine
def discard(world: WorldRecord, count: int) -> None:
    """The oldest."""
    remove(arena_of(world), CELLS, 0, cells_in(table(world, EVENTS)[:count]))
    remove(arena_of(world), EVENTS, 0, count)


@helper
def cells_in(events: Any) -> int:
    total = 0
    for event in events:
        total += event.width * event.height
    return total
