"""The entries that the runtime's C calls by name, and the arrays that it reads."""

from typing import Any

import numpy as np

from scenes.picture import embedded as picture
from scenes.picture.scenery.tables import is_look_whole
from scenes.picture.textures import are_skins_whole
from sim.base import run_length
from sim.base.limits import MAX_COORDINATE
from sim.cells.arena import Scratch
from sim.cells.bounds import BY_MATERIAL, Bounds, RowOf, Values, up_to
from sim.cells.geometry import slabs
from sim.embedded import colliders, editing, layers, painting, queries, rulebook, script, state, tick
from sim.jit.emission import entry
from sim.physics.embedded import events, host
from sim.physics.embedded.host import MOST_RULEBOOKS, TEXT
from sim.world import record
from sim.world.record import WorldRecord


@entry
def is_rulebook_sound(world: WorldRecord) -> bool:
    return rulebook.are_materials_sound(world) and are_skins_whole(world)


NAMED: list[Any] = [
    *(run_length.squeeze, run_length.expand, is_rulebook_sound, rulebook.adopt_rulebook, tick.has_work, tick.end_tick),
    *(state.make_grid, state.regrain, state.restore, state.prepare_to_save, state.checksum, is_look_whole),
    *(painting.cover_rect, painting.cover_circle, painting.cover_path, painting.cover_picture),
    *(editing.paint, editing.blast, editing.switch, colliders.outline, picture.draw, picture.take_event),
    *(queries.cell_at, queries.surface, queries.raycast, queries.overlap, queries.volume, queries.list_cells),
]

_PLACE = (-MAX_COORDINATE, MAX_COORDINATE)
_AREA: dict[str, Values] = dict.fromkeys(("x", "y", "width", "height"), _PLACE)
_WORDS: dict[str, Values] = dict.fromkeys(("name", "type", "properties"), RowOf(TEXT))
_MARKER = np.dtype([*((name, np.float64) for name in _AREA), *((name, np.int64) for name in _WORDS)])
_VARIANT = {"rulebook": (0, MOST_RULEBOOKS - 1), "table": (0, 1 << 32)}

NAMES = Scratch("level.names", np.int64, None, Bounds(BY_MATERIAL, RowOf(TEXT)), lasting=True)
MARKERS = Scratch("level.markers", _MARKER, None, Bounds(up_to(1 << 24), _AREA | _WORDS), lasting=True)
VARIANTS = Scratch(
    "level.variants",
    np.dtype([(name, np.int64) for name in _VARIANT]),
    None,
    Bounds(up_to(64 * MOST_RULEBOOKS), _VARIANT),
    lasting=True,
)
"""Where a rulebook differs from the first: which of the level's tables it has, counted in the file's order."""

ARRAYS: dict[str, Scratch] = {
    "HEAD": state.HEAD,
    "CLOCK": host.CLOCK,
    "TEXT": TEXT,
    "NAMES": NAMES,
    "MARKERS": MARKERS,
    "VARIANTS": VARIANTS,
    "MATERIALS": rulebook.MATERIALS,
    "SETTINGS": rulebook.SETTINGS,
    "VERSIONS": tick.VERSIONS,
    "PARAMETERS": record.PARAMETERS,
    "SLOTS": record.LAYERS,
    "KNOWN_LAYERS": layers.KNOWN_LAYERS,
    "SOURCE_NAMES": script.SOURCE_NAMES,
    "EVENTS": events.EVENTS,
    "POLYGONS": slabs.POLYGONS,
    "POINTS": slabs.POINTS,
    "PICTURE": picture.PICTURE,
    "DIRTY": picture.DIRTY,
    "PIECE": picture.PIECE,
    "IDS": queries.IDS,
}
STRUCTS = {
    "Head": "HEAD",
    "Clock": "CLOCK",
    "Marker": "MARKERS",
    "Variant": "VARIANTS",
    "Material": "MATERIALS",
    "Settings": "SETTINGS",
    "Value": "PARAMETERS",
    "LayerSlot": "SLOTS",
    "LayerKind": "KNOWN_LAYERS",
    "Event": "EVENTS",
    "Polygon": "POLYGONS",
}
"""The C name for a row of some of `ARRAYS`."""
