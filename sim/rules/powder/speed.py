"""How fast grains move.

A grain's memory is its speed: 0 at rest, and from `LOOSE` up, a quarter of a cell a tick more for each step. Every
moving grain gains speed on the same ticks, and fractions of a cell are rounded at random for a whole column at once, so
a falling column never trips over itself and its neighbours do not keep step with it.
"""

import hashlib
import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.base.units import STANDARD_GRAVITY, TICKS_PER_SECOND, WATER_FLOW_DISTANCE
from sim.cells.cell import kind_at, place
from sim.cells.grid import KIND_BITS, MEMORY_MASK, POWDER, REACH_Y, Grid, index
from sim.cells.span import kinds, remember
from sim.cells.sweep import Span
from sim.jit.bits import signed
from sim.jit.kernel import helper
from sim.jit.lanes import LANES, Lanes, choose, load

LOOSE = 1
TOP_SPEED = MEMORY_MASK >> KIND_BITS
STEPS_A_CELL = 4

# A rate is in sixteenths of a cell a tick.
_RATE_BITS = 4
ONE_CELL = 1 << _RATE_BITS

_NOISE_PLACES = 4096
_NOISE = np.frombuffer(hashlib.shake_128(b"grains").digest(_NOISE_PLACES + LANES), np.uint8) % np.uint8(ONE_CELL)


class Pull(NamedTuple):
    """What gravity does in one tick."""

    gain: int  # in steps of speed
    tempo: float  # how much faster than at standard gravity things settle
    least_rate: int  # at which a grain sets off, so that a pour leaves the brush at once
    noise: NDArray[np.uint8]


@helper
def pull_at(tick: int, gravity: float) -> Pull:
    steps = gravity / TICKS_PER_SECOND**2 * STEPS_A_CELL
    gain = math.floor((tick + 1) * steps + 0.5) - math.floor(tick * steps + 0.5)
    tempo = math.sqrt(gravity / STANDARD_GRAVITY)
    return Pull(min(gain, TOP_SPEED), tempo, min(max(int(tempo * ONE_CELL), 1), ONE_CELL), _NOISE)


@helper
def speeds(grid: Grid, span: Span, dx: int, dy: int) -> Lanes:
    """The speeds of the grains at the offset, and 0 for other cells."""
    state = load(grid.state, index(grid, span.x + dx, span.y + dy))
    return choose(kinds(grid, span, dx, dy) == POWDER, state >> KIND_BITS, 0)


@helper
def packed(grid: Grid, span: Span, dx: int, dy: int) -> int:
    """Where the cell at the offset is a grain at rest."""
    return load(grid.state, index(grid, span.x + dx, span.y + dy)) == POWDER


@helper
def set_speeds(grid: Grid, span: Span, grains: int, speed: Lanes | int) -> None:
    """The caller marks them."""
    remember(grid, span, grains, speed << KIND_BITS)


@helper
def speed_at(grid: Grid, x: int, y: int) -> int:
    return signed(grid.state[place(grid, x, y)]) >> KIND_BITS if kind_at(grid, x, y) == POWDER else 0


@helper
def set_speed_at(grid: Grid, x: int, y: int, speed: int) -> None:
    grid.state[place(grid, x, y)] = POWDER | speed << KIND_BITS


@helper
def at_most(values: Lanes, limit: Lanes | int) -> Lanes:
    return choose(values > limit, limit, values)


@helper
def at_least(values: Lanes, limit: int) -> Lanes:
    return choose(values < limit, limit, values)


@helper
def accelerated(speed: Lanes, pull: Pull) -> Lanes:
    return at_most(at_least(speed, LOOSE) + pull.gain, TOP_SPEED)


@helper
def noise(pull: Pull, dice: int) -> Lanes:
    """A random rate under one cell a tick, in each lane."""
    return load(pull.noise, dice & (_NOISE_PLACES - 1))


@helper
def paces(speed: Lanes, pull: Pull, dice: int) -> Lanes:
    """How many cells each grain may move this tick."""
    rate = at_least((speed - LOOSE) * (ONE_CELL // STEPS_A_CELL), pull.least_rate)
    return choose(speed == TOP_SPEED, REACH_Y, (rate + noise(pull, dice)) >> _RATE_BITS)


@helper
def sinking_rate(grid: Grid, pull: Pull, powder: int, liquid: int) -> int:
    """The terminal rate of one material in another, which rises with its excess density and the liquid's runniness."""
    grain, fluid = grid.materials[powder], grid.materials[liquid]
    runniness = (fluid.flow_distance + 1) / (WATER_FLOW_DISTANCE + 1)
    return max(int(ONE_CELL * pull.tempo * runniness * math.sqrt(1 - fluid.density / grain.density)), 1)
