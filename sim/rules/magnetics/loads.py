"""The force and torque on bodies: each pole, permanent or induced, in the field of every other piece.

A pair of pieces gets equal and opposite forces. Their motion past each other is damped, as by eddy currents, which lets
a compass needle settle.
"""

import math

import numpy as np

from sim.base.limits import MAX_BODY_SPEED
from sim.base.units import STANDARD_GRAVITY, TICKS_PER_SECOND, Point
from sim.jit.arrays import Array2D
from sim.jit.kernel import helper, kernel
from sim.rules.magnetics.field.assembly import PieceArrays
from sim.rules.magnetics.field.law import CHARGE, CORE, FieldLaw, Floats, Poles, X, Y, field_of

TICK = 1 / TICKS_PER_SECOND

VX, VY, SPIN, LIGHTNESS, MOMENT, EASING, REACH = range(7)
"""The columns of a mover. `LIGHTNESS` is one over its mass, and 0 for terrain."""

FX, FY, TORQUE, DRAG_X, DRAG_Y, DRAG_TORQUE, GROSS = range(7)
"""The columns of a load. `GROSS` adds up the sizes of the forces from each other piece."""

_AHEAD = 0.8 * TICK  # pymunk moves a body and then pushes it, so two substeps feel a force 3/4 of a tick on
_FARTHEST_AHEAD = 0.4  # cells
_EDDY, _EDDY_CELLS, _MOST_DRAG = 0.25, 4.0, 0.1
_EDDY_SPIN, _MOST_SPIN_LOST = 0.5, 0.8
_FAINT = 0.004 * STANDARD_GRAVITY  # a pull that is ignored, or nothing in a world with a magnet would ever be still
_HARDEST = MAX_BODY_SPEED * TICKS_PER_SECOND / 10


@kernel
def add_loads(
    law: FieldLaw,
    arrays: PieceArrays,
    poles: Poles,
    poses: Array2D[np.float64],
    movers: Array2D[np.float64],
    force: float,
    loads: Array2D[np.float64],
) -> None:
    for one in range(len(movers)):
        _advance(poles[arrays.starts[one] : arrays.starts[one + 1]], poses[one], movers[one])
        for other in range(one if movers[one, LIGHTNESS] else 0):
            scale = force * min(movers[one, EASING], movers[other, EASING])
            back = _overshoot(movers[one], movers[other])
            fx, fy, torque, stiffness = _between(law, arrays, poles, one, other, poses[one], back)
            fx, fy, torque = fx * scale, fy * scale, torque * scale
            lever = (poses[one, X] - poses[other, X] - back[X]) * fy - (poses[one, Y] - poses[other, Y] - back[Y]) * fx
            size, lightness = math.hypot(fx, fy), movers[one, LIGHTNESS] + movers[other, LIGHTNESS]
            drag = min(_EDDY * math.sqrt(size * lightness / _EDDY_CELLS), _MOST_DRAG / TICK) / lightness
            drag_x = drag * (movers[other, VX] - movers[one, VX])
            drag_y = drag * (movers[other, VY] - movers[one, VY])
            _add(loads, one, (fx, fy, torque, drag_x, drag_y, stiffness * scale, size))
            _add(loads, other, (-fx, -fy, -torque - lever, -drag_x, -drag_y, stiffness * scale, size))
    for one in range(len(movers)):
        if movers[one, LIGHTNESS]:
            _temper(movers[one], loads[one])


@helper
def _advance(poles: Poles, pose: Floats, mover: Floats) -> None:
    """A force taken at the start of a tick, and held through it, would feed every vibration."""
    turn = math.copysign(min(abs(mover[SPIN]) * _AHEAD, _FARTHEST_AHEAD / max(mover[REACH], 1.0)), mover[SPIN])
    cos, sin = math.cos(turn), math.sin(turn)
    x, y = pose[X] + mover[VX] * _AHEAD, pose[Y] + mover[VY] * _AHEAD
    for nth in range(len(poles)):
        dx, dy = poles[nth, X] - pose[X], poles[nth, Y] - pose[Y]
        poles[nth, X], poles[nth, Y] = x + dx * cos - dy * sin, y + dx * sin + dy * cos
    pose[X], pose[Y] = x, y


@helper
def _overshoot(one: Floats, other: Floats) -> Point:
    """How much of that to take back for a pair. Poles that were carried past each other would fling it apart."""
    dx, dy = (one[VX] - other[VX]) * _AHEAD, (one[VY] - other[VY]) * _AHEAD
    excess = 1 - _FARTHEST_AHEAD / max(math.hypot(dx, dy), _FARTHEST_AHEAD)
    return dx * excess, dy * excess


@helper
def _between(
    law: FieldLaw, arrays: PieceArrays, poles: Poles, one: int, other: int, pose: Floats, back: Point
) -> tuple[float, float, float, float]:
    """The force on one piece, the torque about its centre, and the most that the torque can change in a radian."""
    fx = fy = torque = aligning = 0.0
    for ours in range(arrays.starts[one], arrays.starts[one + 1]):
        px = py = 0.0
        for theirs in range(arrays.starts[other], arrays.starts[other + 1]):
            dx, dy = poles[ours, X] - poles[theirs, X], poles[ours, Y] - poles[theirs, Y]
            hx, hy = field_of(law, dx - back[X], dy - back[Y], max(poles[ours, CORE], poles[theirs, CORE]))
            px, py = px + poles[theirs, CHARGE] * hx, py + poles[theirs, CHARGE] * hy
        px, py = px * poles[ours, CHARGE], py * poles[ours, CHARGE]
        dx, dy = poles[ours, X] - pose[X], poles[ours, Y] - pose[Y]
        fx, fy, torque, aligning = fx + px, fy + py, torque + dx * py - dy * px, aligning + dx * px + dy * py
    return fx, fy, torque, math.hypot(torque, aligning)


@helper
def _add(loads: Floats, piece: int, values: tuple[float, ...]) -> None:
    for column in range(len(values)):
        loads[piece, column] += values[column]


@helper
def _temper(mover: Floats, load: Floats) -> None:
    """Until now, `DRAG_TORQUE` has gathered the stiffness of the body's swing."""
    swing = math.sqrt(load[DRAG_TORQUE] / mover[MOMENT]) * TICK
    lost = min(swing * (_EDDY_SPIN + swing / 2), _MOST_SPIN_LOST)
    load[DRAG_TORQUE] = -lost * mover[SPIN] * mover[MOMENT] / TICK
    pull = math.hypot(load[FX], load[FY]) * mover[LIGHTNESS] + abs(load[TORQUE]) / mover[MOMENT] * mover[REACH]
    for column in range(TORQUE + 1):
        load[column] = 0.0 if pull < _FAINT else load[column] * min(_HARDEST / pull, 1.0)
