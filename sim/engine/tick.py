"""Runs one tick: each stage that has work to do, in its turn."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from sim.engine.stages import STAGES
from sim.jit.clock import now
from sim.model.version import Trait
from sim.world.turn import Turn
from sim.world.world import World


class Step(NamedTuple):
    """A stage, under one world's settings."""

    run: Callable[[Turn], None]
    turn: Turn
    heading: str
    needs: int | None = None  # the kind of cell without which it has nothing to do


def advance(world: World) -> None:
    moving = world.bodies.moving
    start = now()
    for step, turn, heading, _ in due(world, world.cached(plan)):
        turn.draws = 0
        step(turn)
        end = now()
        turn.seconds = end - start
        world.seconds[heading] += end - start
        start = end
    world.tick += 1
    if world.active or world.woken or moving or world.bodies.moving:
        world.last_change = world.tick
    world.active, world.conducting = world.active + world.conducting, 0


def plan(world: World) -> list[Step]:
    """It is cached, because working it out anew would be most of the cost of a quiet tick."""
    return [
        Step(step, Turn(world, name), part_of or name) if step else _chosen(world, name)
        for name, _, step, part_of, _ in STAGES
    ]


def _chosen(world: World, family: str) -> Step:
    version, kind = world.settings.version(family), world.settings.catalogue[family].kind
    return Step(version.run, Turn(world, family, kind), family, None if Trait.UNPROMPTED in version.traits else kind)


def due(world: World, steps: Iterable[Step]) -> Iterator[Step]:
    """Each is decided as it is reached, since an earlier one may make the cells that it needs."""
    return (step for step in steps if step.needs is None or world.cells.may_hold(step.needs))
