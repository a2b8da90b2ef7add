"""Gives magnetic bodies their loads, and wakes the sleepers whose load has changed.

Without gravity the world is a table seen from above. Bodies that are pulled rub on it, or no clump would ever stop.
"""

import math
from operator import attrgetter

import numpy as np

from sim.actors.bodies.bed_joints import Bed
from sim.actors.bodies.magnetised import MOST_KEPT, Magnetised
from sim.actors.bodies.space import Force
from sim.base.units import STANDARD_GRAVITY
from sim.rules.magnetics.field.assembly import PieceArrays
from sim.rules.magnetics.field.law import Floats
from sim.rules.magnetics.field.sources import SourceSet
from sim.rules.magnetics.loads import DRAG_X, EASING, FX, FY, GROSS, LIGHTNESS, MOMENT, REACH, TICK, TORQUE, add_loads
from sim.world.world import World

FORCE = 5_000 * STANDARD_GRAVITY
"""On a pole of one tesla-cell in a field of one tesla, where a cell of water has a mass of 1."""

_STRONGEST_FIELD = 0.4  # tesla, at the face of a built-in magnet
_IRON_TESLA = 0.25  # a magnet that would swing about as fast as soft iron does there
_QUICKEST_SWING = 1.0  # radians a tick. A tick cannot follow a faster one
_TABLE, _MOST_TABLE = 0.1, 0.05 * STANDARD_GRAVITY  # friction without gravity: a share of the pull, and its limit
_WAKING, _WAKING_SHARE = 0.02 * STANDARD_GRAVITY, 0.03

_SPEEDS = attrgetter("vx", "vy", "spin")


class BodyForces:
    def __init__(self, world: World, strength: float, keeps: bool) -> None:
        self._world, self._force, self._keeps = world, FORCE * strength, keeps
        self._rig: PieceArrays | None = None
        self._movers: Floats = np.zeros((0, REACH + 1))
        self._forces: dict[str, Force] = {}
        self._beds: dict[str, Bed] = {}
        self._rested: object = None  # the field under which every body was last found to be sound asleep

    def pull(self, source_set: SourceSet) -> None:
        """Sleepers get their force too, since they may be knocked awake later in this tick."""
        bodies = self._world.bodies
        if self._rested is not source_set.field or bodies.moving:
            self._reckon(source_set)
            self._rested = None if bodies.moving else source_set.field
        bodies.loads.beds = self._beds
        for name, (x, y, torque) in self._forces.items():
            bodies.apply_force(name, (x, y), torque=torque)

    def _reckon(self, source_set: SourceSet) -> None:
        world, known = self._world, self._world.bodies.magnetised
        world.bodies.magnetised, self._forces, self._beds = {}, {}, {}
        for body, load, mover in zip(source_set.bodies, *self._loads(source_set, len(source_set.terrain)), strict=True):
            old = known.get(body.name) or Magnetised(body.name)
            pull = (load[FX] * mover[LIGHTNESS], load[FY] * mover[LIGHTNESS], load[TORQUE] / mover[MOMENT])
            if body.asleep:
                change = math.dist(pull[:2], old.pull[:2]) + abs(pull[2] - old.pull[2]) * mover[REACH] / 2
                if change > _WAKING + _WAKING_SHARE * load[GROSS] * mover[LIGHTNESS]:
                    world.bodies.wake_named([body.name])
                else:
                    pull = old.pull
            if any(load):
                self._forces[body.name] = Force(*(load[nth] + load[DRAG_X + nth] for nth in (FX, FY, TORQUE)))
            if load[GROSS] and not world.settings.gravity:
                grip = min(_TABLE * load[GROSS], _MOST_TABLE / mover[LIGHTNESS])
                self._beds[body.name] = Bed(0, 0, 0, 0, 0, grip, grip * mover[REACH] / 2)
            kept = old.kept if self._keeps else (0.0, 0.0)
            if any(pull) or any(kept):
                world.bodies.magnetised[body.name] = Magnetised(body.name, pull, kept)

    def _loads(self, source_set: SourceSet, terrain: int) -> tuple[list[list[float]], list[list[float]]]:
        if not source_set.bodies:
            return [], []
        if self._rig is not source_set.arrays:
            self._rig, self._movers = source_set.arrays, self._weigh(source_set, terrain)
        self._movers[terrain:, :LIGHTNESS] = list(map(_SPEEDS, source_set.bodies))
        loads, poles = np.zeros((len(self._movers), GROSS + 1)), source_set.assembly.poles.copy()
        add_loads(
            source_set.field.law, source_set.arrays, poles, source_set.poses.copy(), self._movers, self._force, loads
        )
        return loads[terrain:].tolist(), self._movers[terrain:].tolist()

    def _weigh(self, source_set: SourceSet, terrain: int) -> Floats:
        """A body so small or light that it would swing too fast is eased: it pulls and is pulled less."""
        table, movers = self._world.settings.materials, np.zeros((len(source_set.pieces), REACH + 1))
        movers[:, EASING] = 1
        for nth, body in enumerate(source_set.bodies, terrain):
            shape, moment = source_set.pieces[nth].shape, body.moment(table)
            made_of = table.records[shape.ids[shape.ids > 0]]
            tesla = made_of["magnet_tesla"] + (_IRON_TESLA + self._keeps * 2 * MOST_KEPT) * made_of[
                "susceptibility"
            ] / (made_of["susceptibility"] + 2)
            swing = self._force * _STRONGEST_FIELD * tesla.sum() * shape.cell**2 / moment * TICK**2
            easing = min(_QUICKEST_SWING**2 / swing, 1.0)
            movers[nth, LIGHTNESS:] = 1 / body.mass(table), moment, easing, body.reach
        return movers


def release_the_hot(world: World, source_set: SourceSet) -> None:
    """Wakes the bodies that were pulled, and are no longer magnetic."""
    if gone := world.bodies.magnetised.keys() - {body.name for body in source_set.bodies}:
        world.bodies.wake_named(body.name for body in world.bodies.all() if body.name in gone)
