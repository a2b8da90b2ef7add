"""A shock front spreads from the charge, through all that is loose or that it can break, and round the rest.

Its radius grows as the square root of time, which is Sedov and Taylor's solution in two dimensions, until it has slowed
to the speed of sound. It acts on each cell and body once, in the tick in which it comes to it.
"""

import math

from sim.actors.blasts.front import Front
from sim.actors.blasts.state import FASTEST_SOUND, MAX_FRONT_CELLS, SLOWEST_SOUND, FrontState
from sim.jit.emission import entry
from sim.model.version import Embedded, Parameter, Version
from sim.physics.blasts.wind import WIND
from sim.rules.blast import embedded
from sim.rules.blast.fast_marching import course_of
from sim.rules.blast.fireball import HEAT
from sim.rules.blast.step import advance_fronts
from sim.world.record import WorldRecord, value
from sim.world.turn import AfterEdit, Turn

SOUND = Parameter(
    name="sound",
    about="The speed of sound, which a front slows to.",
    default=150.0,
    minimum=SLOWEST_SOUND,
    maximum=FASTEST_SOUND,
    unit="cells/s",
)


def run(turn: Turn) -> None:
    if not isinstance(turn, AfterEdit):
        if turn.world.blasts.charges:
            _set_off(turn)
        advance_fronts(turn)


@entry
def _start_fronts(world: WorldRecord) -> None:
    embedded.start_fronts(world, value(world, SOUND))


VERSION = Version(
    id="sedov",
    badge="default",
    summary="A shock front that breaks by hardness, throws loose matter, and goes round what it cannot break.",
    why="Cover protects, a vent channels the blast, and sand and water are thrown and land again.",
    flaws=(
        "A front's course is fixed as it goes off, so a wall that is built or broken after that does not change it."
        " It moves no air, and leaves no pressure, smoke or cracks."
    ),
    choose_when="Materials and cover should matter.",
    demo="artillery-island",
    parameters=(WIND, SOUND, HEAT),
    run=run,
    embedded=Embedded((_start_fronts, embedded.advance_fronts)),
)


def _set_off(turn: Turn) -> None:
    world, blasts = turn.world, turn.world.blasts
    covered = sum(front.arrival.size for front in blasts.fronts)
    while blasts.charges and covered <= MAX_FRONT_CELLS:
        if course := course_of(world, blasts.take_charge()):
            blasts.fronts.append(Front(FrontState(course, turn[SOUND])))
            covered += math.prod(course.size)
