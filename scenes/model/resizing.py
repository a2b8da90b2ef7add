"""Moves a scene into a world of another size."""

from dataclasses import replace

from scenes.model.scene import Scene
from sim.actors.saved import SavedActors
from sim.base.limits import check_size
from sim.base.units import Region
from sim.cells.shades import PERIOD
from sim.engine import snapshot
from sim.world.world import World


def resized(scene: Scene, frame: Region) -> Scene:
    """The scene as seen through `frame`, which may reach beyond it. Everything in it keeps its place on the land."""
    check_size(frame.width, frame.height)
    level = scene.settings.sea_level
    return replace(
        scene,
        size=(frame.width, frame.height),
        settings=replace(scene.settings, sea_level=None if level is None else level - frame.y),
        start=scene.start and _start(scene, scene.start, frame),
        edits=tuple(edit.shifted(frame) for edit in scene.edits),
        checks=tuple(check.shifted(frame) for check in scene.checks),
        origin=scene.origin and scene.origin.shifted(frame),
        look=scene.look and scene.look.shifted(frame),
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
    states = zip(new.actors, start.actors.states(), strict=True)
    actors = SavedActors.of(state and actor.shift(state, frame) for actor, state in states)
    return replace(snapshot.take(new), actors=actors)
