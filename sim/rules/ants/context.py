"""What every kernel of the family is told about a tick, and the bookkeeping that they share."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.actors.ants.state import FATAL_HARM, PER_CELL, SEEK_FOOD, SEEK_SOIL, WALKING
from sim.jit.bits import scramble, signed
from sim.jit.kernel import helper

Ant = Any
"""One record of `ANT`."""

STEP = PER_CELL
"""What a straight step takes from an ant's `stride`."""

TEMPERS = 1 << 16
_LONG_AGO = 0xFFFF


class AntContext(NamedTuple):
    dice: int
    tick: int
    gravity: int  # the speed gained in a tick, `PER_CELL` to the cell. At 0 the world is seen from above
    pace: int  # the `stride` gained in a tick
    scouts: float
    digs: bool
    diggers: int  # the tempers under this dig by choice
    scents: tuple[int, int, int, int]  # rows of `grid.narrow`, by pheromone. The last two exist only if `digs`
    art: int  # rows of `grid.wide`, or `NO_SLOT`
    heat: int
    moisture: int  # a row of `grid.narrow`, or `NO_SLOT`
    fresh: NDArray[np.int64]  # by material, the temperature that a stored 0 stands for
    any_heat: bool  # False only if nothing in the world is hot


@helper
def random_bits(context: AntContext, nth: int, draw: int) -> int:
    """Sixty-four random bits for one ant. `draw` tells apart several uses in a tick."""
    return scramble(context.dice ^ (draw << 32 | nth))


@helper
def happens(bits: int, probability: float) -> bool:
    return (bits & 0xFFFFFF) < probability * 0x1000000


@helper
def is_alive(ant: Ant) -> bool:
    return ant.harm < FATAL_HARM


@helper
def is_ready(ant: Ant) -> bool:
    """Whether it is on its feet, and due to take a step."""
    return (ant.pose == WALKING) & (ant.stride >= 0) & is_alive(ant)


@helper
def trade(context: AntContext, ant: Ant) -> int:
    """The errand that it prefers."""
    return SEEK_SOIL if context.digs and ant.temper < context.diggers else SEEK_FOOD


@helper
def begin(ant: Ant, errand: int) -> None:
    ant.errand, ant.steps = errand, 0


@helper
def turn_round(ant: Ant) -> None:
    ant.heading = signed(ant.heading) + 4 & 7


@helper
def incremented(count: int) -> int:
    return min(signed(count) + 1, _LONG_AGO)
