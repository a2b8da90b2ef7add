"""As `sedov`, in air: the front blows gas aside, and leaves wind, smoke and cracks behind it (`aftermath`).

In a sealed cavity its gas stays, as does steam's, until the cavity is opened (`cavities`).
"""

from typing import Any

from sim.actors.blasts.front import Front
from sim.jit.emission import entry
from sim.jit.kernel import helper
from sim.model.version import Embedded, Parameter, Trait, Version
from sim.physics.air.blocks import air_of
from sim.physics.embedded.blasts import FRONTS, arrival_of, lay, planes_of, radii_of
from sim.physics.embedded.host import clock_of
from sim.rules.blast import aftermath, cavities, sedov
from sim.rules.blast.aftermath import Ring
from sim.world.record import WorldRecord, table, value
from sim.world.turn import AfterEdit, Turn

SMOKE = Parameter(name="smoke", about="How much of a crater is left full of smoke.", default=0.5, minimum=0, maximum=1)
CRACKS = Parameter(
    name="cracks", about="The longest crack in brittle matter.", default=0.9, minimum=0, maximum=4, unit="radii"
)


def run(turn: Turn) -> None:
    world = turn.world
    if isinstance(turn, AfterEdit):
        return
    if not world.air.is_calm:
        x, y, radius = turn.run(cavities.watch, bool(world.last_change >= world.tick or world.active))
        if radius:
            world.blasts.lay((x, y), radius)
    sedov.run(turn)
    for front in world.blasts.fronts:
        turn.run(aftermath.sweep_ring, Ring.of(front), turn[SMOKE])
        if _has_just_cratered(front):
            turn.run(aftermath.crack, *front.charge.at, front.charge.radius, turn[CRACKS])


def stir_air(turn: Turn) -> None:
    """The stage before the air's, in which it gets what the fronts did in the last tick."""
    for front in turn.world.blasts.fronts:
        turn.run(aftermath.gust, Ring.of(front))
        if _has_just_cratered(front):
            turn.run(cavities.pressurise, *front.charge.at, front.charge.radius)


def _has_just_cratered(front: Front) -> bool:
    return aftermath.has_just_cratered(front.charge.radius, front.state.sound, front.state.age)


@entry
def _watch_cavities(world: WorldRecord) -> None:
    if air_of(world).total[0]:
        x, y, radius = cavities.watch(world, clock_of(world).last_change >= world.tick or world.active != 0)
        if radius:
            lay(world, float(x), float(y), radius)


@entry
def _leave_aftermath(world: WorldRecord) -> None:
    for front in table(world, FRONTS):
        aftermath.sweep_ring(world, _ring_of(world, front), value(world, SMOKE))
        if _cratered(front.radius, front.sound, front.age):
            aftermath.crack(world, front.x, front.y, front.radius, value(world, CRACKS))


@entry
def _stir_air(world: WorldRecord) -> None:
    for front in table(world, FRONTS):
        aftermath.gust(world, _ring_of(world, front))
        if _cratered(front.radius, front.sound, front.age):
            cavities.pressurise(world, front.x, front.y, front.radius)


@helper
def _ring_of(world: WorldRecord, front: Any) -> Ring:
    return Ring(front.left, front.top, planes_of(world, front), arrival_of(world, front), *radii_of(front))


_cratered = helper(aftermath.has_just_cratered)
GUSTS = Embedded((_stir_air,))


VERSION = Version(
    id="vented",
    badge="selectable",
    default_from=2,
    summary="As sedov, and it moves air, leaves smoke, soot and cracks, and leaves pressure in a sealed cavity.",
    why="A blast should stir the scene round it, and a buried one should wait for whoever digs it up.",
    flaws=(
        "A front's course is fixed as it goes off. Pressure needs air that flows, and a cavity of at most 40,000 cells."
        " Cracks are empty cells, and stop short of any surface."
    ),
    choose_when="Nearly always.",
    demo="backdraft",
    parameters=(*sedov.VERSION.parameters, SMOKE, CRACKS),
    traits=(Trait.VENTS,),
    run=run,
    embedded=Embedded((_watch_cavities, *sedov.VERSION.embedded.each_tick, _leave_aftermath)),
)
