"""The force and torque on bodies: each pole, permanent or induced, in the field of every other piece.

A pair of pieces gets equal and opposite forces. Their motion past each other is damped, as by eddy currents, which lets
a compass needle settle and makes up for holding a force constant through a tick.
"""

import math
from operator import attrgetter
from typing import TYPE_CHECKING

import numpy as np

from sim.compiled.kernel import helper, kernel
from sim.limits import MAX_BODY_SPEED
from sim.magnets.assembly import Rig
from sim.magnets.law import CHARGE, CORE, Floats, Law, Poles, X, Y, field_of
from sim.magnets.sources import Scenery
from sim.magnets.state import Magnetised
from sim.units import STANDARD_GRAVITY, TICKS_PER_SECOND

if TYPE_CHECKING:
    from sim.world import World

FORCE = 2_500 * STANDARD_GRAVITY
"""On a pole of one tesla-cell in a field of one tesla, where a cell of water has a mass of 1."""

_TICK = 1 / TICKS_PER_SECOND
_STRONGEST_FIELD = 0.4  # tesla, at the face of a built-in magnet
_QUICKEST_SWING = 1.0  # radians a tick. A tick cannot follow a faster one
_EDDY, _EDDY_CELLS, _MOST_DRAG = 0.25, 4.0, 0.1
_EDDY_SPIN, _MOST_SPIN_LOST = 0.5, 0.8
_RUBBING, _MOST_RUBBING = 0.05, 0.03 * STANDARD_GRAVITY  # of the pull. Without gravity, nothing else stops a clump
_FAINT = 0.004 * STANDARD_GRAVITY  # a pull that is ignored, or nothing in a world with a magnet would ever be still
_WAKING, _WAKING_SHARE = 0.02 * STANDARD_GRAVITY, 0.03
_HARDEST = MAX_BODY_SPEED * TICKS_PER_SECOND / 10

# The columns for each piece. Terrain has no `_LIGHTNESS`, which is one over its mass.
_VX, _VY, _SPIN, _LIGHTNESS, _MOMENT, _EASING, _REACH = range(7)
_FX, _FY, _TORQUE, _DRAG_X, _DRAG_Y, _DRAG_TORQUE, _GROSS = range(7)

_SPEEDS = attrgetter("vx", "vy", "spin")


class Puller:
    def __init__(self, world: "World", strength: float, keeps: bool) -> None:
        self._world, self._force, self._keeps = world, FORCE * strength, keeps
        self._rig: Rig | None = None
        self._movers = np.zeros((0, _REACH + 1))
        self._rested: object = None  # the field under which every body was last found to be sound asleep

    def pull(self, scenery: Scenery) -> None:
        world = self._world
        if self._rested is scenery.field and not world.bodies.moving:
            return
        known, terrain = world.magnetised, len(scenery.terrain)
        world.magnetised = {}
        for body, load, mover in zip(scenery.bodies, *self._loads(scenery, terrain), strict=True):
            old = known.get(body.name) or Magnetised(body.name)
            pull = (load[_FX] * mover[_LIGHTNESS], load[_FY] * mover[_LIGHTNESS], load[_TORQUE] / mover[_MOMENT])
            if body.asleep:
                change = math.dist(pull[:2], old.pull[:2]) + abs(pull[2] - old.pull[2]) * mover[_REACH] / 2
                if change > _WAKING + _WAKING_SHARE * load[_GROSS] * mover[_LIGHTNESS]:
                    world.bodies.rouse([body.name])
                else:
                    pull = old.pull
            if any(load):  # a sleeper too, since it may be knocked awake later in this tick
                force = load[_FX] + load[_DRAG_X], load[_FY] + load[_DRAG_Y]
                world.bodies.apply_force(body.name, force, torque=load[_TORQUE] + load[_DRAG_TORQUE])
            kept = old.kept if self._keeps else (0.0, 0.0)
            if any(pull) or any(kept):
                world.magnetised[body.name] = Magnetised(body.name, pull, kept)
        self._rested = None if world.bodies.moving else scenery.field

    def _loads(self, scenery: Scenery, terrain: int) -> tuple[list[list[float]], list[list[float]]]:
        if not scenery.bodies:
            return [], []
        if self._rig is not scenery.rig:
            self._rig, self._movers = scenery.rig, self._weigh(scenery, terrain)
        self._movers[terrain:, :_LIGHTNESS] = list(map(_SPEEDS, scenery.bodies))
        loads, poles = np.zeros((len(self._movers), _GROSS + 1)), scenery.assembly.poles
        _load(scenery.field.law, scenery.rig, poles, scenery.poses, self._movers, self._force, loads)
        return loads[terrain:].tolist(), self._movers[terrain:].tolist()

    def _weigh(self, scenery: Scenery, terrain: int) -> Floats:
        """A body so small or light that it would swing too fast is eased: it pulls and is pulled less."""
        table, movers = self._world.settings.materials, np.zeros((len(scenery.pieces), _REACH + 1))
        movers[:, _EASING] = 1
        for nth, body in enumerate(scenery.bodies, terrain):
            shape, moment = scenery.pieces[nth].shape, body.moment(table)
            made_of = table.records[shape.ids[shape.ids > 0]]
            tesla = made_of["magnet_tesla"] + made_of["susceptibility"] / (made_of["susceptibility"] + 2)
            swing = self._force * _STRONGEST_FIELD * tesla.sum() * shape.cell**2 / moment * _TICK**2
            easing = min(_QUICKEST_SWING**2 / swing, 1.0)
            movers[nth, _LIGHTNESS:] = 1 / body.mass(table), moment, easing, body.reach
        return movers


@kernel
def _load(law: Law, rig: Rig, poles: Poles, poses: Floats, movers: Floats, force: float, loads: Floats) -> None:
    for one in range(len(movers)):
        for other in range(one if movers[one, _LIGHTNESS] else 0):
            scale = force * min(movers[one, _EASING], movers[other, _EASING])
            fx, fy, torque, stiffness = _between(law, rig, poles, one, other, poses[one, X], poses[one, Y])
            fx, fy, torque = fx * scale, fy * scale, torque * scale
            lever = (poses[one, X] - poses[other, X]) * fy - (poses[one, Y] - poses[other, Y]) * fx
            size, lightness = math.hypot(fx, fy), movers[one, _LIGHTNESS] + movers[other, _LIGHTNESS]
            drag = min(_EDDY * math.sqrt(size * lightness / _EDDY_CELLS), _MOST_DRAG / _TICK) / lightness
            drag_x = drag * (movers[other, _VX] - movers[one, _VX])
            drag_y = drag * (movers[other, _VY] - movers[one, _VY])
            _add(loads, one, (fx, fy, torque, drag_x, drag_y, stiffness * scale, size))
            _add(loads, other, (-fx, -fy, -torque - lever, -drag_x, -drag_y, stiffness * scale, size))
    for one in range(len(movers)):
        if movers[one, _LIGHTNESS]:
            _temper(movers[one], loads[one])


@helper
def _between(
    law: Law, rig: Rig, poles: Poles, one: int, other: int, x: float, y: float
) -> tuple[float, float, float, float]:
    """The force on one piece, the torque about (x, y), and the most that the torque can change in a radian."""
    fx = fy = torque = aligning = 0.0
    for ours in range(rig.starts[one], rig.starts[one + 1]):
        px = py = 0.0
        for theirs in range(rig.starts[other], rig.starts[other + 1]):
            dx, dy = poles[ours, X] - poles[theirs, X], poles[ours, Y] - poles[theirs, Y]
            hx, hy = field_of(law, dx, dy, max(poles[ours, CORE], poles[theirs, CORE]))
            px, py = px + poles[theirs, CHARGE] * hx, py + poles[theirs, CHARGE] * hy
        px, py, dx, dy = px * poles[ours, CHARGE], py * poles[ours, CHARGE], poles[ours, X] - x, poles[ours, Y] - y
        fx, fy, torque, aligning = fx + px, fy + py, torque + dx * py - dy * px, aligning + dx * px + dy * py
    return fx, fy, torque, math.hypot(torque, aligning)


@helper
def _add(loads: Floats, piece: int, values: tuple[float, ...]) -> None:
    for column in range(len(values)):
        loads[piece, column] += values[column]


@helper
def _temper(mover: Floats, load: Floats) -> None:
    """Until now, `_DRAG_TORQUE` has gathered the stiffness of the body's swing."""
    swing = math.sqrt(load[_DRAG_TORQUE] / mover[_MOMENT]) * _TICK
    load[_DRAG_TORQUE] = -min(swing * (_EDDY_SPIN + swing / 2), _MOST_SPIN_LOST) * mover[_SPIN] * mover[_MOMENT] / _TICK
    speed, gross = math.hypot(mover[_VX], mover[_VY]), load[_GROSS] * mover[_LIGHTNESS]
    if speed:
        rubbing = min(_RUBBING * gross, _MOST_RUBBING, speed / _TICK / 2) / (speed * mover[_LIGHTNESS])
        load[_DRAG_X], load[_DRAG_Y] = load[_DRAG_X] - rubbing * mover[_VX], load[_DRAG_Y] - rubbing * mover[_VY]
    pull = math.hypot(load[_FX], load[_FY]) * mover[_LIGHTNESS] + abs(load[_TORQUE]) / mover[_MOMENT] * mover[_REACH]
    for column in range(_TORQUE + 1):
        load[column] = 0.0 if pull < _FAINT else load[column] * min(_HARDEST / pull, 1.0)
