"""The tick: which passes run, and in what order."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Literal, NamedTuple

from sim import catalogue
from sim.bodies import holds
from sim.cells.closing import close_tick
from sim.compiled.clock import now
from sim.rules import reacting, sea, settling, sources
from sim.rules.coupling import stamps
from sim.rules.fracture import wear
from sim.rules.heat import impacts
from sim.rules.magnetics.common import draw
from sim.rules.stiffness import powder, rigid
from sim.rules.turn import Turn
from sim.rules.version import Trait

if TYPE_CHECKING:
    from sim.world import World

Phase = Literal["sim", "phys", "box2d"]


class Stage(NamedTuple):
    name: str
    phase: Phase  # the profiler's heading for it
    run: Callable[[Turn], None] | None = None  # None for a family, whose chosen version runs
    part_of: str = ""  # the family that its time is counted under, if that has another name


class Step(NamedTuple):
    """A stage, under one world's settings."""

    run: Callable[[Turn], None]
    turn: Turn
    heading: str
    needs: int | None = None  # the kind of cell without which it has nothing to do


def _sleep(turn: Turn) -> None:
    world = turn.world
    world.active = 0 if world.cells.asleep else close_tick(turn.grid)
    world.cells.woken = 0


def _step_bodies(turn: Turn) -> None:
    if turn.world.holds:
        holds.grip(turn.world)
    bodies = turn.world.bodies
    before = bodies.all()
    bodies.step()
    rigid.rebound(turn.world)
    if before:
        impacts.heat(turn.world, before)


STAGES = (
    Stage("scheduler", "sim"),
    Stage("regrowth", "sim"),
    Stage("tissue", "sim"),  # before anything cuts terrain, because it keeps all changes so far from debris
    Stage("sources", "sim", sources.run),
    Stage("sea", "sim", sea.run),
    Stage("heat", "sim"),  # before fire, which has the last word on how hot burning matter is
    Stage("fire", "sim"),  # before anything moves, so that water quenches what it touches
    Stage("reactions", "sim", reacting.run),
    Stage("magnetics", "sim"),  # before coupling, which has to know how bodies are pulled
    Stage("coupling", "sim"),
    Stage("attraction", "sim", draw, "magnetics"),  # while bodies are walls
    Stage("shoring", "sim", powder.shore, "stiffness"),
    Stage("powder", "sim"),
    Stage("unshoring", "sim", powder.unshore, "stiffness"),  # only powder may see solids as walls
    Stage("liquid", "sim"),
    Stage("lifting", "sim", stamps.lift, "coupling"),  # only powder and liquid may see bodies as walls
    Stage("gas", "sim"),
    Stage("settling", "sim", settling.run),  # after all that moves cells, to see which stayed still
    Stage("sleep", "sim", _sleep),  # after this, cells change as they do in an edit: by painting, not by marks
    Stage("ants", "sim"),
    Stage("playtest", "sim"),
    Stage("blast", "sim"),  # after all that lays charges
    Stage("stiffness", "sim"),  # before rigid bodies move, because it pushes them
    Stage("fracture", "sim", wear.run),  # its versions run within the substeps of `stiffness`
    Stage("debris", "phys"),  # after all that cuts terrain
    Stage("collider", "phys"),
    Stage("bodies", "box2d", _step_bodies),
)


def run(world: "World") -> None:
    moving = world.bodies.moving
    start = now()
    for step, turn, heading, _ in due(world, world.cached(plan)):
        turn.draws = 0
        step(turn)
        end = now()
        world.seconds[heading] += end - start
        start = end
    world.tick += 1
    if world.active or world.cells.woken or moving or world.bodies.moving:
        world.last_change = world.tick
    world.active, world.conducting = world.active + world.conducting, 0


def plan(world: "World") -> list[Step]:
    """It is cached, because working it out anew would be most of the cost of a quiet tick."""
    return [
        Step(step, Turn(world, name), part_of or name) if step else _chosen(world, name)
        for name, _, step, part_of in STAGES
    ]


def _chosen(world: "World", family: str) -> Step:
    version, kind = world.settings.version(family), catalogue.FAMILIES[family].kind
    return Step(version.run, Turn(world, family, kind), family, None if Trait.UNPROMPTED in version.traits else kind)


def due(world: "World", steps: Iterable[Step]) -> Iterator[Step]:
    """Each is decided as it is reached, since an earlier one may make the cells that it needs."""
    return (step for step in steps if step.needs is None or world.cells.may_hold(step.needs))


def by_phase(seconds: Mapping[str, float]) -> dict[str, float]:
    """Adds up the times of the stages under each heading."""
    totals = {"sim": 0.0, "phys": 0.0, "box2d": 0.0}
    for stage in STAGES:
        totals[stage.phase] += seconds.get(stage.name, 0.0)
    return totals
