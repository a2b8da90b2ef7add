"""Importing a scene's image again, when it may have changed size."""

from dataclasses import replace
from itertools import product
from pathlib import Path
from typing import NamedTuple

import numpy as np
from msgspec import structs

from scenes.io import files, image_files
from scenes.model import resizing
from scenes.model.image_edit import ImageEdit, scaled_size
from scenes.model.import_origin import Origin, digest_of, outline, refreshed
from scenes.model.scene import Scene, Warn
from sim.base.errors import InputError
from sim.base.units import Region
from sim.engine import snapshot
from sim.engine.editing import apply_edit
from sim.world.world import World

_COMPARED_SIDE = 1024
_MOST_REDRAWN = 0.1  # of the terrain, for two images to count as the same land


class Reimport(NamedTuple):
    image: ImageEdit  # with its files, and placed so that the land stays where it is
    old: Region  # where the image lay
    new: Region
    frame: Region  # the world that fits it


def plan(scene: Scene, origin: Origin, warn: Warn) -> Reimport:
    image = origin.image.embedded(Path(), None if origin.image.is_preset else warn)
    old, new = Region(*image.at, *origin.image_size), Region(*image.at, *image.size())
    if new != old:
        new = _aligned(scene, origin, image, old)
        image = structs.replace(image, at=(new.x, new.y))
    return Reimport(image, old, new, _fitted(Region(0, 0, *scene.size), old, new))


def applied(scene: Scene, origin: Origin, reimport: Reimport, resize: bool) -> Scene:
    """`scene` is at tick 0, with its paintings folded into its start."""
    origin = structs.replace(origin, image=reimport.image)
    if resize:
        # Land that an earlier crop cut off would otherwise count as erased, and stay away.
        origin = structs.replace(origin, terrain=outline(_imported(scene, origin)))
        scene = resizing.resized(replace(scene, origin=origin), reimport.frame)
        origin = scene.origin or origin
    snapshot.restore(built := World(scene.size, scene.settings), start := scene.start or snapshot.Snapshot())
    cells, remembered = refreshed(origin, built)
    return replace(scene, start=replace(cells, actors=start.actors), origin=remembered)


def is_stale(origin: Origin | None) -> bool:
    """Whether the image or its artwork has changed. One that cannot be read has not."""
    if origin is None or not origin.digest:
        return False
    image = origin.image
    try:
        contents = [files.read_bytes(Path(name)) if name else b"" for name in (image.path, image.art)]
    except InputError:
        return False
    return origin.digest != digest_of(*contents)


def size_notice(origin: Origin) -> str | None:
    """What to say if the image has changed size. The scene stands alone, so one that cannot be read is no fault."""
    image, old = origin.image, origin.image_size
    try:
        data = files.read_bytes(Path(image.path))
        if scaled_size(image_files.stored_size(data), image.scale) == old:
            return None
        new = scaled_size(image_files.load(data, image.frame).size, image.scale)
    except InputError:
        return None
    if new == old:
        return None
    return (
        f"{Path(image.path).name} has changed size since it was imported, from {old[0]}×{old[1]} to "
        f"{new[0]}×{new[1]} cells, and the scene holds the old terrain; File > Import again updates it"
    )


def _imported(scene: Scene, origin: Origin) -> World:
    apply_edit((world := World(scene.size, scene.settings)), origin.terrain)
    return world


def _aligned(scene: Scene, origin: Origin, image: ImageEdit, old: Region) -> Region:
    """Where the new image lies. A canvas is resized about a corner, a side or its middle, and the land tells which."""
    width, height = image.size()
    before, after = _imported(scene, origin).cells, World((width, height), scene.settings)
    apply_edit(after, structs.replace(image, at=(0, 0)))
    known = old.clipped(before.region).clipped(Region(*origin.terrain.at, *origin.terrain.cells.size))
    step = max(known.width, known.height) // _COMPARED_SIDE + 1

    def redrawn(place: Region) -> float:
        if (shared := known.clipped(place)).empty:
            return 1.0
        was = before.material[shared.slices][::step, ::step]
        now = after.cells.material[shared.slices_in(place)][::step, ::step]
        return float(np.count_nonzero(was != now) / terrain) if (terrain := np.count_nonzero(was)) else 1.0

    corner, *others = (
        Region(old.x + (old.width - width) * column // 2, old.y + (old.height - height) * row // 2, width, height)
        for row, column in product((0, 2, 1), repeat=2)
    )
    best = min(others, key=redrawn)
    return best if redrawn(best) < min(_MOST_REDRAWN, redrawn(corner) / 2) else corner


def _fitted(world: Region, old: Region, new: Region) -> Region:
    """Each edge of the world follows the image's if they were one, or if the image has grown past it."""

    def edge(of_world: int, was: int, now: int) -> int:
        return now if of_world == was or now > max(was, of_world) else of_world

    left, top = -edge(-world.x, -old.x, -new.x), -edge(-world.y, -old.y, -new.y)
    right, bottom = edge(world.right, old.right, new.right), edge(world.bottom, old.bottom, new.bottom)
    return Region(left, top, right - left, bottom - top) if right > left and bottom > top else new
