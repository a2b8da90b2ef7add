"""A level's script: the edits that are still to come and those of its triggers, as rows that compiled code can make.

An edit is one or more steps. Shapes are already cells, and settings are already rulebooks.
"""

from typing import Any

import numpy as np

from sim.base.limits import MAX_COORDINATE, MAX_MATERIALS, MAX_SIDE, MAX_TICK
from sim.base.units import TICKS_PER_SECOND
from sim.cells.arena import Scratch
from sim.cells.bounds import ANY, FLAG, Bounds, Ids, RowOf, Values, up_to
from sim.cells.grid import STATIC
from sim.edits.stamping import EVERYTHING
from sim.measures.cells import ALL, FIRINGS, SPREAD
from sim.physics import sources
from sim.physics.embedded import events
from sim.physics.embedded.host import MOST_EDITS, MOST_RULEBOOKS, TEXT
from sim.physics.heat.assignment import AT_ONCE
from sim.physics.heat.units import HOTTEST

PAINT, FILL, HEAT, LAYER, BLAST, SOURCE, SWITCH, RULES, FORGET, ARM, BODY = range(11)
NONE = -1
MOST_CELLS = 1 << 28
MOST_WAITS = 1 << 16

_REAL = ("x", "y", "radius", "moisture", "low", "high", "past")
_PLACE, _TICK = (-2 * MAX_COORDINATE, 2 * MAX_COORDINATE), (0, MAX_TICK)


def _rows(name: str, most: int, values: dict[str, Values], **lengths: int) -> Scratch:
    fields = [
        (key, np.float64 if key in _REAL else np.int64, (lengths[key],) if key in lengths else ()) for key in values
    ]
    return _list(name, np.dtype(fields), most, values)


def _list(name: str, kind: Any, most: int, values: Any) -> Scratch:
    return Scratch(f"level.{name}", kind, None, Bounds(up_to(most), values), lasting=True)


STEPS = _rows(
    "steps",
    MOST_EDITS,
    {
        "op": (PAINT, BODY),
        "tick": (NONE, MAX_TICK),  # those that have one come first, in order. The rest are triggers'
        "ends_edit": FLAG,
        "row": (NONE, MOST_CELLS),  # where its data starts, in the list that its `op` reads
        "count": (NONE, MAX_TICK),  # of rows there; the ticks of a switch; a body's first cell
        **dict.fromkeys(("left", "top", "right", "bottom"), (0, MAX_SIDE)),
        "material": Ids(least=NONE),
        "over": Ids(least=EVERYTHING),
        "keep_air": FLAG,
        "keep_art": FLAG,
        "temperature": (0, HOTTEST),
        "most": (0, AT_ONCE),
        "moisture": (0, 1),
        "sprays": FLAG,
        "phase": (-(2**42), 2**42),
        "kind": (NONE, STATIC),
        "layer": (0, 2**32),
        "x": _PLACE,
        "y": _PLACE,
        "radius": (0, MAX_COORDINATE),
        "name": RowOf(TEXT),
    },
)
SHAPES = _list("shapes", np.uint16, MOST_CELLS, (0, MAX_MATERIALS))
"""A step's cells in reading order: 0 for one to leave alone, or else 1 more than its material's id."""
WORDS = _list("words", np.uint32, MOST_CELLS, ANY)
"""What a paste puts in `matter` or in a layer."""
NEW_SOURCES = _list("new sources", sources.SOURCE, MOST_EDITS, sources.VALUES)
SOURCE_NAMES = _list("source names", np.int64, sources.MOST_SOURCES, RowOf(TEXT))
TRANSITIONS = _rows("transitions", MOST_EDITS, dict.fromkeys(("before", "after"), (0, MOST_RULEBOOKS - 1)))
BODIES = _list("bodies", events.EVENT, MOST_EDITS, events.VALUES)
BODY_CELLS = _list("body cells", events.CELL, MOST_CELLS, events.CELL_VALUES)

TRIGGERS = _rows(
    "triggers",
    MOST_EDITS,
    {
        "name": RowOf(TEXT),
        "key": RowOf(TEXT),
        "watched": RowOf(TEXT),  # the last two are folded names
        "quantity": (0, FIRINGS),
        "summary": (0, SPREAD),
        "rate_ticks": (0, TICKS_PER_SECOND),
        "material": Ids(least=ALL),
        "everywhere": FLAG,
        **dict.fromkeys(("left", "top", "right", "bottom"), _PLACE),
        **dict.fromkeys(("low", "high"), (-np.inf, np.inf)),
        "delay": _TICK,
        "repeat": FLAG,
        "first": (0, MOST_EDITS),
        "stop": (0, MOST_EDITS),  # its steps
    },
)
WATCHES = _rows(
    "watches",
    MOST_EDITS,
    {"trigger": RowOf(TRIGGERS), "met": FLAG, "count": _TICK, "readings": (0, TICKS_PER_SECOND + 1), "past": ANY},
    past=TICKS_PER_SECOND + 1,
)
"""The triggers that have been added, oldest first."""
WAITS = _rows("waits", MOST_WAITS, {"watch": RowOf(WATCHES), "due": (0, 2 * MAX_TICK)})
