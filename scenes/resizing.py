"""Moves a scene into a world of another size."""

from dataclasses import replace
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from scenes.scene import Scene
from sim import snapshot
from sim.cells.shades import PERIOD
from sim.edits.tuning import Set
from sim.limits import check_size
from sim.units import Region
from sim.world import World

T = TypeVar("T")

_POINTS = ("at", "toward", "throw")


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
    return replace(snapshot.take(new), actors=_shifted(start.actors, -frame.x, -frame.y))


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
