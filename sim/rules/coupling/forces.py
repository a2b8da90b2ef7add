"""Turns what liquid and grains do to each body into a force for pymunk, and wakes the sleepers that it would move.

Each step works on the velocity that the body would have after the tick, implicitly, so that a body of any density is
stable in a liquid of any other.
"""

import math
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from sim.bodies.bearings import Bearings
from sim.bodies.props import Bed
from sim.bodies.space import Force
from sim.cells.grid import Grid
from sim.compiled.kernel import helper, kernel
from sim.limits import MAX_BODY_SIDE
from sim.rules.coupling.currents import scope_of
from sim.rules.coupling.fleet import Fleet
from sim.rules.coupling.grains import CONTACT, Velocity, burden, find_bed, find_contacts, is_touching, resist
from sim.rules.coupling.hull import Hull, Hulls, Plans
from sim.rules.coupling.liquid import ROW, Immersion, Spray, Waters, immersion, spray, survey
from sim.rules.liquid.pressure.drops import Scope
from sim.rules.version import Parameter
from sim.units import TICKS_PER_SECOND

if TYPE_CHECKING:
    from sim.rules.turn import Turn
    from sim.world import World

T = TypeVar("T")

DRAG = Parameter(
    name="drag", about="How strongly liquid slows a body, and carries it along.", default=1.0, minimum=0.1, maximum=10.0
)

_LINEAR_DRAG, _FORM_DRAG = 0.06, 0.3
_WAVE_DRAG = 1.2  # at 2, a float that is pushed down comes back without overshooting
_ADDED_MASS = 0.5  # of the liquid displaced, which has to move too
_SLACK = 0.2  # cells by which a float may lie off its waterline. Without it, it would never quite stop
_STICKING = 0.003  # of the weight displaced, which holds a float against the faintest currents
# Between crowded bodies, liquid lies in pockets at odd levels, which would keep them all astir.
_JAM_DRAG, _JAM_SLACK, _JAM_GRIP = 2.0, 0.3, 0.4
_POWDER_GRIP = 1.5  # times its weight, for a body in a heap
_LEAST_STEP = 0.3  # of the smaller's reach, between two bodies that are not merely side by side
_WAKING = 0.01  # of gravity
_TOO_FAST_TO_SLEEP = 0.2  # cells a tick

OUTCOME = np.dtype([("push", np.float64, 3), ("support", np.float64, 3), ("bed", np.float64, len(Bed._fields))])
"""The velocity that a body gains in this tick, what it would gain if it were still, and any `Bed` that it needs."""


class Workspace(NamedTuple):
    rows: NDArray[Any]
    contacts: NDArray[Any]


class Surroundings(NamedTuple):
    wet: Immersion
    spray: Spray
    waters: Waters
    burden: float
    burden_lever: float
    contacts: int


def exert(turn: "Turn", fleet: Fleet, solid: bool) -> None:
    """`solid` says that the bodies are stamped, so that powder and spray meet them."""
    bodies, scope, outcomes = turn.world.bodies, scope_of(turn), np.zeros(len(fleet.hulls), OUTCOME)
    fleet.note_pulls()
    _feel(turn.grid, scope, fleet.hulls, fleet.plans, turn.scratch(_workspace), turn[DRAG], solid, outcomes)
    bodies.rouse(fleet.bodies[nth].name for nth in _disturbed(fleet, outcomes["support"], scope.gravity))
    if bodies.moving:
        inertias = np.stack([fleet.hulls[name] for name in ("mass", "mass", "moment")], axis=1)
        outcomes["bed"][:, Bed._fields.index("strength") :] *= TICKS_PER_SECOND**2
        bodies.bearings = Bearings(
            _by_name(fleet, outcomes["push"] * inertias * TICKS_PER_SECOND**2, Force._make),
            _by_name(fleet, outcomes["support"], tuple),
            {**bodies.bearings.beds, **_by_name(fleet, outcomes["bed"], Bed._make)},  # magnets may have laid some
        )


def _by_name(fleet: Fleet, rows: NDArray[np.float64], make: Callable[[list[float]], T]) -> dict[str, T]:
    """Rows of zeros are left out."""
    chosen = np.flatnonzero(rows.any(axis=1))
    return {fleet.bodies[nth].name: make(row) for nth, row in zip(chosen.tolist(), rows[chosen].tolist(), strict=True)}


def _disturbed(fleet: Fleet, supports: NDArray[np.float64], gravity: float) -> list[int]:
    """The sleepers that are not held up as they were when they fell asleep."""
    change = abs(supports - fleet.supports)
    change[:, 2] *= fleet.hulls["reach"]
    return np.flatnonzero((change.max(axis=1) > _WAKING * gravity) & (fleet.hulls["asleep"] > 0)).tolist()


def _workspace(world: "World") -> Workspace:
    return Workspace(np.zeros(world.size[1], ROW), np.zeros(3 * MAX_BODY_SIDE, CONTACT))


@kernel
def _feel(
    grid: Grid,
    scope: Scope,
    hulls: Hulls,
    plans: Plans,
    work: Workspace,
    drag: float,
    solid: bool,
    outcomes: NDArray[Any],
) -> None:
    for nth in range(len(hulls)):
        hull = hulls[nth]
        if hull.near:
            around = _look(grid, scope, hull, plans, work, solid)
            if around.waters.wet or around.spray.mass or around.burden or around.contacts:
                contacts, outcome = work.contacts[: around.contacts], outcomes[nth]
                propped = _steady(hull, hulls, around, contacts, scope.gravity, outcome.bed)
                _respond(hull, around, contacts, scope.gravity, drag, propped, outcome)


@helper
def _look(grid: Grid, scope: Scope, hull: Hull, plans: Plans, work: Workspace, solid: bool) -> Surroundings:
    waters = survey(grid, scope, hull, plans, work.rows)
    displaced = immersion(grid, hull, plans, work.rows) if waters.wet else Immersion(0.0, 0.0, 0.0, 0.0, 0.0, 0.0)
    if not solid:
        return Surroundings(
            displaced, Spray(0.0, 0.0, 0.0, 0.0), Waters(waters.wet, 0.0, waters.current, 0.0), 0.0, 0.0, 0
        )
    mass, lever = burden(grid, hull, plans)
    contacts = find_contacts(grid, hull, plans, work.contacts)
    return Surroundings(displaced, spray(grid, scope, hull, plans), waters, mass, lever, contacts)


@helper
def _steady(
    hull: Hull, hulls: Hulls, around: Surroundings, contacts: NDArray[Any], gravity: float, bed: NDArray[np.float64]
) -> bool:
    """Fills in a `Bed` for a body in a heap, and says whether it has props. Forces alone would let the heap creep."""
    if not ((len(contacts) or around.waters.jam) and _is_stacked(hull, hulls)):
        return False
    grip = _JAM_GRIP * around.waters.jam * around.wet.mass + _POWDER_GRIP * hull.mass * is_touching(contacts)
    bed[5], bed[6] = gravity * grip, gravity * grip * hull.reach / 2
    return find_bed(hull, contacts, bed)


@helper
def _is_stacked(hull: Hull, hulls: Hulls) -> bool:
    """Whether another body may be lying on it or under it."""
    for other in hulls:
        meets = (
            other.left < hull.right and other.right > hull.left and other.top < hull.bottom and other.bottom > hull.top
        )
        if meets and abs(other.y - hull.y) > _LEAST_STEP * min(other.reach, hull.reach):
            return True
    return False


@helper
def _respond(
    hull: Hull, around: Surroundings, contacts: NDArray[Any], gravity: float, drag: float, propped: bool, outcome: Any
) -> None:
    for case in range(2 if math.hypot(hull.vx, hull.vy) < _TOO_FAST_TO_SLEEP else 1):
        vx, vy, spin = (0.0, 0.0, 0.0) if case else (hull.vx, hull.vy, hull.spin)
        before = (vx + hull.pull[0], vy + hull.pull[1], spin + hull.pull[2])
        after = resist(hull, contacts, _drift(hull, around, gravity, drag, before), propped and not case)
        gain = outcome.support if case else outcome.push
        gain[0], gain[1], gain[2] = after[0] - before[0], after[1] - before[1] - gravity, after[2] - before[2]


@helper
def _drift(hull: Hull, around: Surroundings, gravity: float, drag: float, velocity: Velocity) -> Velocity:
    """The velocity after a tick of weight, lift, spray and drag."""
    wet, hit, (vx, vy, spin) = around.wet, around.spray, velocity
    _, head, current, jam = around.waters
    drag *= 1 + _JAM_DRAG * jam
    slack = gravity * (_SLACK + _JAM_SLACK * jam * jam)
    speed = math.hypot(vx - current, vy) + abs(spin) * hull.reach / 2
    friction = drag * (_LINEAR_DRAG * wet.viscosity + _FORM_DRAG * wet.mass * speed / hull.reach)
    mass = hull.mass + around.burden + _ADDED_MASS * wet.mass + hit.mass + friction
    moment = hull.moment * (1 + (around.burden + hit.mass) / hull.mass) + gravity * wet.spread
    turning = friction * wet.moment / wet.mass if wet.mass else 0.0
    moment += _ADDED_MASS * wet.moment + turning
    waves = drag * _WAVE_DRAG * math.sqrt(gravity * wet.waterline * mass) + wet.waterline * abs(vy)
    rocking = drag * _WAVE_DRAG * math.sqrt(gravity * wet.spread * moment)
    moment += rocking
    push = hit.x + gravity * head + friction * (current - vx)
    sink = hit.y + gravity * (hull.mass + around.burden - wet.mass) - (friction + waves) * vy
    twist = hit.turning + gravity * (around.burden_lever - wet.lever) - (turning + rocking) * spin
    heave = mass + waves + gravity * wet.waterline
    return (
        _slowed(vx + push / mass, _STICKING * gravity * wet.mass / mass),
        _slowed(vy + sink / heave, slack * wet.waterline / heave),
        _slowed(spin + twist / moment, slack * wet.spread / hull.reach / moment),
    )


@helper
def _slowed(speed: float, by: float) -> float:
    return speed - min(max(speed, -by), by)
