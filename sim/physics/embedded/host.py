"""What compiled code asks of a game's runtime besides memory, and what that remembers in place of a `World`."""

from typing import Any

import numpy as np

from sim.base.limits import MAX_TICK
from sim.cells.arena import KEY, ROWS, Scratch
from sim.cells.bounds import ANY, ONE, Bounds, Rows
from sim.jit.kernel import helper, routine
from sim.jit.keys import key_from
from sim.jit.pointers import call_at
from sim.world.record import WorldRecord, arena_of, table

GIVE_TURN, USE_RULEBOOK, EMPTY_LAYER = REQUESTS = range(3)
BLAST, DEBRIS = key_from("blast"), key_from("debris")
MOST_EDITS, MOST_RULEBOOKS = 1 << 20, 4_096

TEXT = Scratch("level.text", np.uint8, None, Bounds(Rows(1, 1 << 28), ANY), lasting=True)
"""Names and the like, as UTF-8. Each ends in a zero, and is known by where it starts. The first is empty."""

_TIMES = {"last_change": (0, MAX_TICK + 1), "rulebook": (0, MOST_RULEBOOKS - 1), "edits_made": (0, MOST_EDITS)}
CLOCK = Scratch("level.clock", np.dtype([(name, np.int64) for name in _TIMES]), None, Bounds(ONE, _TIMES), lasting=True)


@helper
def clock_of(world: WorldRecord) -> Any:
    return table(world, CLOCK)[0]


@helper
def note_movement(world: WorldRecord) -> None:
    clock_of(world).last_change = world.tick + 1


@helper
def give_turn(world: WorldRecord, family: int) -> None:
    """Lets a family answer an edit at once, as `AfterEdit` does. Every view of a list is then out of date."""
    request(world, GIVE_TURN, family)


@routine
def request(world: WorldRecord, what: int, which: int) -> None:
    if call_at(arena_of(world)[ROWS, KEY], what, which) != 1:
        raise MemoryError
