"""Moves a scene into a world of another size."""

from dataclasses import replace
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from scenes.model.scene import Scene
from sim import snapshot
from sim.blasts.state import GRAIN_UNITS, BlastsState, Course, Thrown
from sim.cells.shades import PERIOD
from sim.edits.tuning import Set
from sim.limits import check_size
from sim.packing import pack
from sim.units import Region
from sim.world import World

T = TypeVar("T")

_POINTS = ("at", "toward", "throw", "aim")


def resized(scene: Scene, frame: Region) -> Scene:
    """The scene as seen through `frame`, which may reach beyond it. Everything in it keeps its place on the land."""
    check_size(frame.width, frame.height)
    dx, dy, level = -frame.x, -frame.y, scene.settings.sea_level
    return replace(
        scene,
        size=(frame.width, frame.height),
        settings=replace(scene.settings, sea_level=None if level is None else level + dy),
        start=scene.start and _start(scene, scene.start, frame),
        edits=_shifted(scene.edits, dx, dy),
        checks=_shifted(scene.checks, dx, dy),
        origin=_shifted(scene.origin, dx, dy),
        resume=None,
    )


def _start(scene: Scene, start: snapshot.Snapshot, frame: Region) -> snapshot.Snapshot:
    old, new = World(scene.size, scene.settings), World((frame.width, frame.height), scene.settings)
    snapshot.restore(old, start)
    planes = [(old.cells.matter, new.cells.matter), (old.cells.state, new.cells.state)]
    for layer in old.cells.slots:  # allocating one can move the others
        new.cells.slot(layer)
    planes += [(old.cells.layer(layer), new.cells.layer(layer)) for layer in old.cells.slots]
    for tile in frame.clipped(old.cells.region).tiles(PERIOD):
        target = tile.moved(-frame.x, -frame.y)
        for source, destination in planes:
            destination[target.slices] = source[tile.slices]
        new.cells.derive(target)
    actors, blasts = _shifted(start.actors, -frame.x, -frame.y), start.actors.blasts
    return replace(snapshot.take(new), actors=msgspec.structs.replace(actors, blasts=blasts and _blasts(blasts, frame)))


def _blasts(blasts: BlastsState, frame: Region) -> BlastsState:
    """What lies outside the frame is left out, as the land there is."""
    fronts = []
    for front in blasts.fronts:
        if not (kept := front.course.region.clipped(frame)).empty:
            planes, part = front.course.unpacked(), kept.slices_in(front.course.region)
            charge, region = _shifted(front.course.charge, -frame.x, -frame.y), kept.moved(-frame.x, -frame.y)
            course = Course.of(charge, region, planes.detour[part], planes.spent[part])
            fronts.append(msgspec.structs.replace(front, course=course))
    thrown = blasts.thrown and _thrown(blasts.thrown, frame)
    return BlastsState(_shifted(blasts.charges, -frame.x, -frame.y), tuple(fronts), thrown)


def _thrown(thrown: Thrown, frame: Region) -> Thrown | None:
    grains = thrown.unpacked()
    x, y = grains["x"] // GRAIN_UNITS, grains["y"] // GRAIN_UNITS
    if not (grains := grains[(x >= frame.x) & (x < frame.right) & (y >= frame.y) & (y < frame.bottom)]).size:
        return None
    grains["x"] -= frame.x * GRAIN_UNITS
    grains["y"] -= frame.y * GRAIN_UNITS
    return Thrown(len(grains), thrown.materials, pack(grains.tobytes()))


def _shifted(value: T, dx: int, dy: int) -> T:
    """Any record, or tuple of them, with every place that it names moved."""
    if isinstance(value, tuple):
        return tuple(_shifted(each, dx, dy) for each in value)  # type: ignore[return-value]
    if isinstance(value, Set) and value.value is not None:
        along = {"sea_level": dy, "scheduler.x": dx, "scheduler.y": dy}.get(value.key)
        moved = along and (value.value + along if value.key == "sea_level" else max(value.value + along, 0))
        return msgspec.structs.replace(value, value=moved) if along else value
    if not isinstance(value, Struct):
        return value
    return msgspec.structs.replace(
        value, **{name: _field(name, item, dx, dy) for name, item in msgspec.structs.asdict(value).items()}
    )


def _field(name: str, value: Any, dx: int, dy: int) -> Any:
    if value is None:
        return None
    if name in (*_POINTS, "region"):
        return (value[0] + dx, value[1] + dy, *value[2:])
    if name == "points":
        return tuple((x + dx, y + dy) for x, y in value)
    return value + {"x": dx, "y": dy}[name] if name in ("x", "y") else _shifted(value, dx, dy)
