"""Searches for everywhere that the character can get to, by playing it.

From each foothold, where it stands or swims, it tries a repertoire of moves, tick by tick, until it has another. A
foothold keeps the exact state in which it was first reached, so every route that is found can be played again. A long
fall is cut into stretches, each with a foothold of its own, so that it can be steered anywhere.
"""

from typing import NamedTuple

import numpy as np

from sim.base.units import TICKS_PER_SECOND
from sim.cells.arena import Directory, Scratch, room
from sim.jit.arrays import Array2D
from sim.jit.kernel import helper, kernel
from sim.rules.playtest.stepping import FALLING, STANDING, SWIMMING, WALKER, Gait, Walker, can_leap, step
from sim.rules.playtest.surroundings import Ground

_WALK, _JUMP, _NEVER = 0, 1, 1_000

# Whether it jumps; the way that it first goes; the eighths of a jump's time in the air before it changes; the new way.
_STEPS = [(_WALK, side, _NEVER, side) for side in (1, -1, 0)]
_DROPS = [(_WALK, side, after, then * side) for side in (1, -1) for after, then in ((0, 0), (0, -1), (3, -1))]
_LEAPS = [(_JUMP, side, _NEVER, side) for side in (1, -1, 0)]
_TURNS = [(0, 2, 1), (0, 4, 1), (1, 2, 0), (1, 4, 0), (1, 6, -1), (1, 2, -1)]
MOVES = np.array(
    _STEPS + _DROPS + _LEAPS + [(_JUMP, a * side, at, b * side) for side in (1, -1) for a, at, b in _TURNS]
)
_FIRST_DROP, _FIRST_LEAP = len(_STEPS), len(_STEPS) + len(_DROPS)
_FIRST_TURN = _FIRST_LEAP + len(_LEAPS)

PASSED, STOOD, _FLOATED, _SANK, _FELL = 1, 2, 4, 8, 16  # the last is three bits, for the way that it drifts
HELD = STOOD | _FLOATED | _SANK

FOOTHOLDS = Scratch("reach.footholds", WALKER)
ORIGINS = Scratch("reach.origins", np.int64)  # the attempt that led to each
_NO_LOG = Scratch("reach.no log", (np.int64, 4))

_SINKING_SPEED, _LONG_FALL_SPEED = 10.0, 150.0
_STRETCH_ROWS, _STRETCH_COLUMNS = 32, 3
_LONGEST_WAIT = 70  # ticks without leaving a cell, which is enough at the lowest speed


class Trail(NamedTuple):
    """What has been found of each place of the character's box, by its bottom and its right."""

    flags: Array2D[np.uint8]
    attempts: Array2D[np.int32]  # the first to get there: a foothold's number times the number of moves, plus the move


@kernel
def explore(arena: Directory, ground: Ground, gait: Gait, start: Walker, trail: Trail) -> int:
    """Fills the trail, and returns the number of footholds."""
    total, nth, no_log = 1, 0, room(arena, _NO_LOG)
    room(arena, FOOTHOLDS, 2)[0], room(arena, ORIGINS, 2)[0] = start, -1
    while nth < total:
        falls = 0  # a bit for each step that leaves the ground
        for move in range(len(MOVES)):
            footholds = room(arena, FOOTHOLDS, total + 1)
            if _is_worth_trying(ground, gait, footholds[nth], move, falls):
                footholds[total], attempt = footholds[nth], nth * len(MOVES) + move
                _, fell, is_new = play(ground, gait, footholds[total], move, attempt, trail, no_log)
                falls |= (fell and move < _FIRST_DROP) << move
                if is_new:
                    room(arena, ORIGINS, total + 1)[total], total = attempt, total + 1
        nth += 1
    return total


@helper
def _is_worth_trying(ground: Ground, gait: Gait, me: Walker, move: int, falls: int) -> bool:
    if move < _FIRST_DROP or me.stance == FALLING:
        return move < _FIRST_DROP
    if move < _FIRST_LEAP:
        return falls >> (MOVES[move, 1] < 0) & 1 != 0
    return move < _FIRST_TURN or can_leap(ground, gait, me)


@kernel
def play(
    ground: Ground, gait: Gait, me: Walker, move: int, attempt: int, trail: Trail, log: Array2D[np.int64]
) -> tuple[int, bool, bool]:
    """Makes one move. Returns its ticks, whether it left the ground, and whether it ended on a new foothold.

    As far as there is room, `log` gets each tick's way, whether it jumps, and then its box's left and bottom.
    """
    jumps, way, eighths, then = MOVES[move, 0] == _JUMP, MOVES[move, 1], MOVES[move, 2], MOVES[move, 3]
    flight = -2 * gait.leap / gait.gravity * TICKS_PER_SECOND if gait.gravity else 0.0
    aloft, change, place, (rows, columns) = (
        0,
        max(int(eighths * flight / 8), eighths),
        (me.left, me.bottom),
        trail.flags.shape,
    )
    for tick in range(longest_move(trail)):
        way, jump = then if aloft > change else way, jumps and not aloft
        stretch = me.bottom // _STRETCH_ROWS
        step(ground, gait, me, way, jump)
        if tick < len(log):
            log[tick, 0], log[tick, 1], log[tick, 2], log[tick, 3] = way, jump, me.left, me.bottom
        row, column = me.bottom, me.left + gait.width
        if not (0 < column < columns and row < rows):
            return tick + 1, True, False
        if row >= 0 and not trail.flags[row, column] & PASSED:
            trail.flags[row, column] |= PASSED
            trail.attempts[row, column] = attempt
        if me.stance == FALLING:
            aloft += 1
            if row > 0 and row // _STRETCH_ROWS > stretch and me.vy > max(_LONG_FALL_SPEED, -gait.leap):
                return tick + 1, True, _claim_fall(trail, gait, me, row, column)
        elif aloft or (place != (me.left, me.bottom) and not (jump and me.vy == gait.leap)):
            return tick + 1, aloft > 0, row >= 0 and _claim(trail, me, row, column)
        elif tick >= _LONGEST_WAIT or (me.stance == STANDING and not me.vx):
            return tick + 1, False, row >= 0 and _claim(trail, me, row, column)
    return longest_move(trail), True, False


@helper
def _claim(trail: Trail, me: Walker, row: int, column: int) -> bool:
    """Sinking is a foothold of its own, since it leads deeper than floating at the same place does."""
    flag = STOOD if me.stance != SWIMMING else _SANK if me.vy > _SINKING_SPEED else _FLOATED
    is_new = not trail.flags[row, column] & flag
    trail.flags[row, column] |= flag
    return is_new


@helper
def _claim_fall(trail: Trail, gait: Gait, me: Walker, row: int, column: int) -> bool:
    """Falls that are near in place and speed count as one. The row of its flag stands for the speed."""
    flag = _FELL << (1 + (me.vx > gait.speed / 2) - (me.vx < -gait.speed / 2))
    row, column = (
        max(row // _STRETCH_ROWS * _STRETCH_ROWS - int(me.vy / _LONG_FALL_SPEED), 0),
        column // _STRETCH_COLUMNS * _STRETCH_COLUMNS,
    )
    is_new = not trail.flags[row, column] & flag
    trail.flags[row, column] |= flag
    return is_new


@kernel
def longest_move(trail: Trail) -> int:
    """In ticks: time to fall the whole way down, under a gravity as weak as the Moon's."""
    return 600 + trail.flags.shape[0] // 4
