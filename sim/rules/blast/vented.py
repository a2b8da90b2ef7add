"""As `sedov`, in air: the front blows gas aside, and leaves wind, smoke and cracks behind it (`aftermath`).

In a sealed cavity its gas stays, as does steam's, until the cavity is opened (`cavities`).
"""

import math

from sim.actors.blasts.front import Front
from sim.actors.blasts.state import SONIC_RADII
from sim.base.units import TICKS_PER_SECOND
from sim.model.version import Parameter, Trait, Version
from sim.rules.blast import aftermath, cavities, sedov
from sim.rules.blast.aftermath import Ring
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
    """It is so in one tick, by when it has broken all that it can, and before it can finish."""
    sonic_age = SONIC_RADII * front.charge.radius * TICKS_PER_SECOND / (2 * front.state.sound)
    return front.state.age == min(math.ceil(sonic_age) + 1, math.floor(9 + 4 * math.sqrt(front.charge.radius)))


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
)
