"""Has kernels compiled before they are needed."""

import os
from contextlib import suppress

from scenes import examples, laws, reader
from scenes.picture.painter import paint
from scenes.scene import Scene
from sim import catalogue, tick
from sim.compiled.delegation import Order
from sim.compiled.scouting import scouting

_TICKS = 30


def foresee(scene: Scene) -> list[Order]:
    """Most of the kernels that a scene's picture and first tick need, in that order. See `scouting`."""
    with scouting() as calls, suppress(Exception):
        world = scene.restarted().open(threads=1).world
        with suppress(Exception):
            paint(world)
        steps = 2 * tick.plan(world)  # the first round makes room, so the second gets further
        # Bodies are seldom in liquid or powder at the start.
        for step in tick.due(world, sorted(steps, key=lambda each: each.turn.family == "coupling")):
            with suppress(Exception):  # made-up answers can lead anywhere
                if step.turn.family != "bodies":  # pymunk aborts on shapes that make no sense
                    step.run(step.turn)
    return list(calls)


def warm_everything() -> None:
    """Runs small scenes that use every version, in the time that other programs leave."""
    if hasattr(os, "nice"):
        os.nice(15)
    with suppress(Exception):  # whatever fails here fails again where it is used, and is reported there
        paths = examples.paths()
        for path in (paths.pop(examples.WELCOME), *paths.values()):
            timeline = reader.read(path, print).open(threads=1)
            timeline.seek(_TICKS)
            paint(timeline.world)
        for name, family in catalogue.FAMILIES.items():
            for version in family.versions:
                laws.random_scene({name: version.id}, 0, lively=True).open(threads=1).seek(5 * _TICKS)
