"""One tick of the character: a box of cells that moves one cell at a time, and so never passes through anything.

Only the cells that it is about to enter can stop it, so sand that falls into its box does not trap it. The playtest and
the search for where it can get to both run this.

Each column that it walks lets it rise by the tangent of its steepest slope, and it can save up one cell more.
"""

import math
from typing import Annotated, Any, NamedTuple

import numpy as np

from sim.actors.playtest.parameters import JUMP, SIZE, SLOPE, SPEED
from sim.actors.playtest.state import MAX_SPEED, Player
from sim.base.units import TICKS_PER_SECOND
from sim.jit.kernel import helper, kernel
from sim.model.settings import Settings
from sim.rules.playtest.surroundings import SOLID, WALL, WET, Ground, cells_in

STANCES = ("standing", "falling", "swimming", "knocked")
STANDING, FALLING, SWIMMING, KNOCKED = range(4)

WALKER = np.dtype(
    [(name, np.float64) for name in ("x", "y", "vx", "vy", "climb")]  # as in `Player`
    + [(name, np.int64) for name in ("stance", "left", "bottom")]  # and its box
)
Walker = Annotated[Any, WALKER]

_FASTEST_FALL = 480.0
_STEERING = 0.15  # the share of the way to the speed that it wants, in a tick off the ground
_SWIMMING_PACE = 0.6
_SWIMS_FROM = 0.4  # the share of it that is under liquid
_FLOATS_AT = 0.6
_LEAPS_FROM = 0.2  # how much deeper than that it may be


class Gait(NamedTuple):
    width: int
    height: int
    speed: float
    leap: float  # the speed of a jump, which is negative
    gravity: float
    slope: float
    highest_step: float

    @classmethod
    def of(cls, settings: Settings) -> "Gait":
        size, speed, jump, degrees = (settings.value("playtest", each) for each in (SIZE, SPEED, JUMP, SLOPE))
        slope = round(math.tan(math.radians(degrees)), 6)  # rounded, to be the same on every platform
        leap = -math.sqrt(2 * settings.gravity * jump)
        return cls(size // 2, size, speed, leap, settings.gravity, slope, slope + 1)  # a slope in cells strays by one


class Bump(NamedTuple):
    """The column of cells that stopped it, and the speed that it had. That is 0 if none did."""

    x: int
    y: int
    speed: float


def walker_of(player: Player) -> Walker:
    motion = player.x, player.y, player.vx, player.vy, player.climb
    return np.array([(*motion, STANCES.index(player.stance), 0, 0)], WALKER)[0]


@kernel
def step(ground: Ground, gait: Gait, me: Walker, move: int, jump: bool) -> Bump:
    me.left, me.bottom = _left_at(gait, me.x), math.floor(me.y + 0.5)
    _get_free(ground, gait, me)
    wetness = _wetness(ground, gait, me)
    _find_stance(ground, gait, me, wetness)
    if me.stance == SWIMMING:
        _swim(ground, gait, me, move * gait.speed, jump, wetness - _FLOATS_AT)
    else:
        _steer(gait, me, move * gait.speed, jump)
    bump = _move_across(ground, gait, me)
    _move_down(ground, gait, me)
    me.vx, me.vy = _limited(me.vx), _limited(me.vy)
    return bump


@kernel
def drift(ground: Ground, gait: Gait, me: Walker, speed: float, ride: int) -> None:
    """Moves it across with what carries it. If it rides, it also follows the floor for so many rows up or down."""
    me.left, me.bottom, own = _left_at(gait, me.x), math.floor(me.y + 0.5), me.vx
    for _ in range(ride):
        if _blocks_row(ground, gait, me, me.bottom - 1):
            _shift(me, 0, -int(not cells_in(ground, WALL, me.left, me.bottom - gait.height - 1, gait.width, 1)))
        elif not _blocks_row(ground, gait, me, me.bottom):
            _shift(me, 0, 1)
    me.vx = speed
    _move_across(ground, gait, me)
    me.vx = own


@helper
def can_leap(ground: Ground, gait: Gait, me: Walker) -> bool:
    return me.stance != SWIMMING or _wetness(ground, gait, me) - _FLOATS_AT < _LEAPS_FROM


@helper
def _get_free(ground: Ground, gait: Gait, me: Walker) -> None:
    """It steps out of a wall's face. It climbs out of powder and bodies, and of rock if its head is in it."""
    top, side = me.bottom - gait.height, 0
    in_rock = cells_in(ground, WALL, me.left, top, gait.width, 1) > 0
    if in_rock:
        side = cells_in(ground, WALL, me.left, top, 1, 1) - cells_in(ground, WALL, me.left + gait.width - 1, top, 1, 1)
    if side and not _blocks_side(ground, gait, me, side, 0):
        _shift(me, side, 0)
    elif me.vy <= 0 and _blocks_row(ground, gait, me, me.bottom - 1):
        way_up = (top > 0 and in_rock) or not cells_in(ground, WALL, me.left, top - 1, gait.width, 1)
        _shift(me, 0, -int(way_up))


@helper
def _find_stance(ground: Ground, gait: Gait, me: Walker, wetness: float) -> None:
    if wetness >= _SWIMS_FROM:
        me.stance = SWIMMING
    elif me.vy >= 0 and _blocks_row(ground, gait, me, me.bottom):
        if me.stance != STANDING:
            me.climb = gait.highest_step
        me.stance = STANDING
    elif me.stance != KNOCKED:
        me.stance = FALLING


@helper
def _steer(gait: Gait, me: Walker, wanted: float, jump: bool) -> None:
    if me.stance == STANDING:
        me.vx, me.vy, me.y = wanted, 0.0, me.bottom
        if jump and gait.leap:
            me.vy, me.stance = _limited(gait.leap + gait.gravity / TICKS_PER_SECOND / 2), FALLING
    else:
        me.vx = me.vx if me.stance == KNOCKED else _eased(me.vx, wanted)
        me.vy = min(me.vy + gait.gravity / TICKS_PER_SECOND, _FASTEST_FALL)


@helper
def _swim(ground: Ground, gait: Gait, me: Walker, wanted: float, jump: bool, depth: float) -> None:
    """It floats up until its head is out. A jump is a stroke upward, or from the surface a leap."""
    pace, wading = gait.speed * _SWIMMING_PACE, depth < 0 and _blocks_row(ground, gait, me, me.bottom)
    level = abs(depth) * gait.height < 1 or not gait.gravity or wading
    me.vx, me.climb = _eased(me.vx, wanted * _SWIMMING_PACE), gait.highest_step
    if jump and depth < _LEAPS_FROM:
        me.vy = _limited(gait.leap)
    else:
        me.vy = _eased(me.vy, -2 * pace if jump else 0.0 if level else -2 * pace * depth)


@helper
def _move_across(ground: Ground, gait: Gait, me: Walker) -> Bump:
    target, side, speed = me.x + me.vx / TICKS_PER_SECOND, 1 if me.vx > 0 else -1, me.vx
    for _ in range(abs(_left_at(gait, target) - me.left)):
        if not _stride(ground, gait, me, side):
            me.vx = 0.0
            return Bump(_beside(gait, me, side), me.bottom - gait.height, speed)
    me.x = target
    return Bump(me.left, me.bottom, 0.0)


@helper
def _stride(ground: Ground, gait: Gait, me: Walker, side: int) -> bool:
    """Moves one column, up or down a slope if it is on one."""
    climb = min(me.climb + gait.slope, gait.highest_step) if me.stance in (STANDING, SWIMMING) else 0.0
    for rise in range(math.floor(climb) + 1):
        if rise and _blocks_row(ground, gait, me, me.bottom - gait.height - rise):
            break
        if not _blocks_side(ground, gait, me, side, rise):
            _shift(me, side, -rise)
            if me.stance == STANDING:
                me.climb = climb - rise
                _keep_to_the_ground(ground, gait, me)
            return True
    return False


@helper
def _keep_to_the_ground(ground: Ground, gait: Gait, me: Walker) -> None:
    for drop in range(math.floor(gait.highest_step) + 1):
        if _blocks_row(ground, gait, me, me.bottom + drop):
            _shift(me, 0, drop)
            return


@helper
def _move_down(ground: Ground, gait: Gait, me: Walker) -> None:
    target, side = me.y + me.vy / TICKS_PER_SECOND, 1 if me.vy > 0 else -1
    for _ in range(abs(math.floor(target + 0.5) - me.bottom)):
        if _blocks_row(ground, gait, me, me.bottom if side > 0 else me.bottom - gait.height - 1):
            me.y, me.vy = me.bottom, 0.0
            return
        _shift(me, 0, side)
    me.y = target


@helper
def _wetness(ground: Ground, gait: Gait, me: Walker) -> float:
    return cells_in(ground, WET, me.left, me.bottom - gait.height, gait.width, gait.height) / (gait.width * gait.height)


@helper
def _blocks_row(ground: Ground, gait: Gait, me: Walker, y: int) -> bool:
    return cells_in(ground, SOLID, me.left, y, gait.width, 1) > 0


@helper
def _blocks_side(ground: Ground, gait: Gait, me: Walker, side: int, rise: int) -> bool:
    return cells_in(ground, SOLID, _beside(gait, me, side), me.bottom - gait.height - rise, 1, gait.height) > 0


@helper
def _beside(gait: Gait, me: Walker, side: int) -> int:
    return me.left + gait.width if side > 0 else me.left - 1


@helper
def _left_at(gait: Gait, x: float) -> int:
    return math.floor(x - gait.width / 2 + 0.5)


@helper
def _shift(me: Walker, dx: int, dy: int) -> None:
    me.x, me.y, me.left, me.bottom = me.x + dx, me.y + dy, me.left + dx, me.bottom + dy


@helper
def _eased(speed: float, wanted: float) -> float:
    """Part of the way to a speed, and all of the way from close by, so that it comes to rest."""
    return wanted if abs(wanted - speed) < 0.5 else speed + (wanted - speed) * _STEERING


@helper
def _limited(speed: float) -> float:
    return min(max(speed, -MAX_SPEED), MAX_SPEED) + 0.0
