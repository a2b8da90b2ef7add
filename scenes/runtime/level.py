"""Writes a world, and what is still to happen in it, as a level for the runtime."""

import json
from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from scenes.picture.scenery import tables as scenery
from scenes.runtime import contents, entries, level_file
from scenes.runtime.left_behind import left_behind
from scenes.runtime.level_file import MATTER_KEY, STATE_KEY, Section
from scenes.runtime.script_writer import ScriptWriter
from scenes.runtime.text import Text
from sim.base.errors import InputError
from sim.cells.arena import Scratch
from sim.cells.shades import PERIOD
from sim.edits.edit import Edit
from sim.embedded import colliders
from sim.embedded.script import SOURCE_NAMES
from sim.engine.snapshot import regrained
from sim.physics.embedded.host import CLOCK, TEXT
from sim.world.world import World


class Level(NamedTuple):
    data: bytes
    left_behind: list[str]


def level_of(world: World, later: Sequence[Edit], tolerance: float = 1.0, include: Collection[str] = ()) -> Level:
    """`later` is the rest of the log. `tolerance` and `include` shape the colliders."""
    script, settings = ScriptWriter(world, later, text := Text()), world.settings
    scenery.prepare(world, for_later_ticks=True)
    tables, variants = script.rulebooks.sections()
    given: dict[Scratch, Any] = {
        **script.lists(),
        CLOCK: [(world.last_change, 0, 0)],
        colliders.TOLERANCE: [tolerance],
        colliders.INCLUDED: [name in include for name in settings.materials],
        SOURCE_NAMES: [text.start_of(source.name.casefold()) for source in settings.sources],
        entries.NAMES: [*map(text.start_of, settings.materials)],
        entries.MARKERS: [*_markers(world, text)],
        entries.VARIANTS: variants,
    }
    given[TEXT] = text.array()
    lists = [Section(array.key, _items(array, given, world)) for array in contents.lists()]
    if sum(section.items.nbytes for section in (*lists, *tables)) > level_file.MOST_BYTES:
        raise InputError("the level is past the limit of 1 GiB, apart from its cells")
    return Level(level_file.encode([*lists, *tables, *_planes(world)]), left_behind(world, later, script))


def _markers(world: World, text: Text) -> Iterator[tuple[float, ...]]:
    for marker in world.settings.markers:
        words = marker.name, marker.type, json.dumps(dict(marker.properties), ensure_ascii=False)
        yield *marker.at, *(marker.size or (0, 0)), *map(text.start_of, words)


def _items(array: Scratch, given: dict[Scratch, Any], world: World) -> NDArray[Any]:
    items = np.array(array.make(world) if array.make else given.get(array, []), array.dtype)
    if array.bounds and len(items) > array.bounds.rows.most:
        what = array.name.removeprefix("level.")
        raise InputError(f"the level is past the runtime's limit of {array.bounds.rows.most:,} {what}")
    return items


def _planes(world: World) -> Iterator[Section]:
    cells, matter = world.cells, world.cells.matter.copy()
    for tile in cells.region.tiles(PERIOD):
        matter[tile.slices] = regrained(matter[tile.slices], tile)
    yield Section(MATTER_KEY, matter.ravel())
    yield Section(STATE_KEY, cells.state.ravel())
    for layer in contents.layers():
        if layer in cells.slots and (plane := cells.layer(layer)).any():
            yield Section(layer.key, plane.ravel())
