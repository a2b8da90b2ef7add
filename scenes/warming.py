"""Has kernels compiled before they are needed."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager

from scenes import examples
from scenes.format import reader
from scenes.model.scene import Scene
from scenes.picture.painter import paint
from scenes.testing import laws
from sim.engine import catalogue, tick
from sim.jit.disk_cache import Order
from sim.jit.dry_run import NoAnswer, scouting

_TICKS = 30
_MISLED = (NoAnswer, ArithmeticError, LookupError, TypeError, ValueError)  # by a dry run's made-up answers

_log = logging.getLogger(__name__)


def foresee(scene: Scene) -> list[Order]:
    """Most of the kernels that a scene's picture and first tick need, in that order. See `scouting`."""
    with scouting() as calls, _reported("the dry run", _MISLED):
        world = scene.restarted().open(threads=1).world
        with _reported("the dry run of the picture", _MISLED):
            paint(world)
        steps = 2 * tick.plan(world)  # the first round makes room, so the second gets further
        # Bodies are seldom in liquid or powder at the start.
        for run, turn, _, has_work in sorted(steps, key=lambda each: each[1].family == "coupling"):
            with _reported(f"the dry run of {turn.family}", _MISLED):
                if turn.family != "bodies" and (has_work is None or has_work()):  # pymunk aborts on senseless shapes
                    run()
    return list(calls)


def warm_everything() -> None:
    """Runs small scenes that use every version, in the time that other programs leave."""
    if hasattr(os, "nice"):
        os.nice(15)
    paths = examples.paths()
    for path in (paths.pop(examples.WELCOME), *paths.values()):
        with _reported(f"compiling ahead for {path.stem}"):
            timeline = reader.read(path, print).open(threads=1)
            timeline.seek(_TICKS)
            paint(timeline.world)
    for name, family in catalogue.FAMILIES.items():
        for version in family.versions:
            with _reported(f"compiling ahead for {name}={version.id}"):
                laws.random_scene({name: version.id}, 0, lively=True).open(threads=1).seek(5 * _TICKS)


@contextmanager
def _reported(task: str, expected: tuple[type[Exception], ...] = ()) -> Iterator[None]:
    """Logs an unexpected error and goes on, since whatever is not compiled now is compiled when it is first used."""
    try:
        yield
    except expected:
        pass
    except Exception:
        _log.exception("%s failed", task)
