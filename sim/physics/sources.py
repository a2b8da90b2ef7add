"""Emitters and drains as a table."""

import numpy as np

from sim.base.limits import MAX_COORDINATE
from sim.cells.arena import Scratch
from sim.cells.bounds import Bounds, Ids, Values, up_to
from sim.model.fixtures import ANY_LOOSE, Source
from sim.model.materials import MaterialTable

NEVER = 1 << 62
MOST_SOURCES = 1 << 20
"""In a game's runtime."""

VALUES: dict[str, Values] = {
    **dict.fromkeys(("left", "top", "right", "bottom"), (-MAX_COORDINATE, 2 * MAX_COORDINATE)),
    "taken": Ids(least=ANY_LOOSE),
    "given": Ids(),
    "until": (0, NEVER),
}
SOURCE = np.dtype([(name, np.int64) for name in VALUES])


def row_of(source: Source, materials: MaterialTable) -> tuple[int, ...]:
    return *source.region.box, *source.exchange(materials), NEVER if source.until is None else source.until


SOURCES = Scratch(
    "sources",
    SOURCE,
    lambda world: [row_of(each, world.settings.materials) for each in world.settings.sources],
    Bounds(up_to(MOST_SOURCES), VALUES),
    lasting=True,
)
