"""Runs one tick: each stage that has work to do, in its turn."""

from collections.abc import Callable
from functools import partial

from sim.engine.stages import STAGES, Stage
from sim.jit.clock import now
from sim.model.settings import Settings
from sim.model.version import Trait, idle
from sim.world.stage import CoreStage
from sim.world.turn import Turn
from sim.world.world import World

Step = tuple[Callable[[], None], Turn, str, Callable[[], object] | None]
"""A stage under one world's settings: its call, its turn, the profiler's heading, and whether it has work."""


def advance(world: World) -> None:
    moving, fields, seconds = world.bodies.moving, world.core.fields, world.seconds
    start = now()
    for run, turn, heading, has_work in world.cached(plan):
        if has_work is None or has_work():  # decided only now, since an earlier stage may make what it needs
            turn.draws = 0
            run()
            end = now()
            turn.seconds, start = end - start, end
            seconds[heading] += turn.seconds
    fields.tick += 1
    if fields.active or world.woken or moving or world.bodies.moving:
        world.last_change = fields.tick
    fields.active, fields.conducting = fields.active + fields.conducting, 0


def plan(world: World) -> list[Step]:
    """It is cached, because working it out anew would be most of the cost of a quiet tick."""
    return [_step(world, stage) for stage in STAGES if _takes_part(world.settings, stage)]


def _takes_part(settings: Settings, stage: Stage) -> bool:
    return (stage.run or settings.version(stage.name).run) is not idle and (stage.when is None or stage.when(settings))


def _step(world: World, stage: Stage) -> Step:
    run, kind = stage.run, None
    has_work: Callable[[], object] | None = stage.needs and partial(stage.needs, world)
    if run is None:
        version, kind = world.settings.version(stage.name), world.settings.catalogue[stage.name].kind
        run = version.run
        if kind is not None and Trait.UNPROMPTED not in version.traits:
            has_work = partial(world.cells.may_hold, kind)
    turn = Turn(world, stage.name, kind)
    call = partial(run.host, turn, run.entry) if isinstance(run, CoreStage) else partial(run, turn)
    return call, turn, stage.part_of or stage.name, has_work
