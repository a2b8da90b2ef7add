"""Turns what liquid and grains do to each body into a force for pymunk, and wakes the sleepers that it would move.

Each step works on the velocity that the body would have after the tick, implicitly, so that a body of any density is
stable in a liquid of any other.
"""

import math
from collections.abc import Callable
from typing import Annotated, Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from sim.actors.bodies.bed_joints import Bed
from sim.actors.bodies.loads import Loads
from sim.actors.bodies.space import Force
from sim.base.limits import MAX_BODY_SIDE
from sim.base.units import TICKS_PER_SECOND
from sim.cells.grid import Grid
from sim.jit.kernel import helper, kernel
from sim.model.version import Parameter
from sim.physics.liquid.currents import scope_of
from sim.physics.liquid.drops import LiquidScope
from sim.rules.coupling.body_table import BodyTable
from sim.rules.coupling.grains import CONTACT, Velocity, find_bed, find_contacts, is_touching, load_of_grains, resist
from sim.rules.coupling.hull import Hull, Hulls, SpriteMasks
from sim.rules.coupling.liquid import ROW, Immersion, Spray, Waterline, find_waterline, immersion, spray
from sim.world.turn import Turn
from sim.world.world import World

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
    rows: Annotated[NDArray[Any], ROW]
    contacts: Annotated[NDArray[Any], CONTACT]


class Surroundings(NamedTuple):
    wet: Immersion
    spray: Spray
    waterline: Waterline
    load_of_grains: float
    burden_lever: float
    contacts: int


def apply_forces(turn: Turn, body_table: BodyTable, solid: bool) -> None:
    """`solid` says that the bodies are walls, so that powder and spray meet them."""
    scope, outcomes = scope_of(turn), np.zeros(len(body_table.hulls), OUTCOME)
    body_table.note_pulls()
    _feel(turn.grid, scope, body_table.hulls, body_table.masks, turn.scratch(workspace), turn[DRAG], solid, outcomes)
    deliver(turn, body_table, outcomes, scope.gravity)


def deliver(turn: Turn, body_table: BodyTable, outcomes: NDArray[Any], gravity: float) -> None:
    """Hands each body its `OUTCOME`."""
    bodies = turn.world.bodies
    bodies.wake_named(body_table.bodies[nth].name for nth in _disturbed(body_table, outcomes["support"], gravity))
    if bodies.moving:
        inertias = np.stack([body_table.hulls[name] for name in ("mass", "mass", "moment")], axis=1)
        outcomes["bed"][:, Bed._fields.index("strength") :] *= TICKS_PER_SECOND**2
        bodies.loads = Loads(
            _by_name(body_table, outcomes["push"] * inertias * TICKS_PER_SECOND**2, Force._make),
            _by_name(body_table, outcomes["support"], tuple),
            {**bodies.loads.beds, **_by_name(body_table, outcomes["bed"], Bed._make)},  # magnets may have laid some
        )


def _by_name(body_table: BodyTable, rows: NDArray[np.float64], make: Callable[[list[float]], T]) -> dict[str, T]:
    """Rows of zeros are left out."""
    chosen = np.flatnonzero(rows.any(axis=1))
    return {
        body_table.bodies[nth].name: make(row) for nth, row in zip(chosen.tolist(), rows[chosen].tolist(), strict=True)
    }


def _disturbed(body_table: BodyTable, supports: NDArray[np.float64], gravity: float) -> list[int]:
    """The sleepers that are not held up as they were when they fell asleep."""
    change = abs(supports - body_table.supports)
    change[:, 2] *= body_table.hulls["reach"]
    return np.flatnonzero((change.max(axis=1) > _WAKING * gravity) & (body_table.hulls["asleep"] > 0)).tolist()


def workspace(world: World) -> Workspace:
    return Workspace(np.zeros(world.size[1], ROW), np.zeros(3 * MAX_BODY_SIDE, CONTACT))


@kernel
def _feel(
    grid: Grid,
    scope: LiquidScope,
    hulls: Hulls,
    masks: SpriteMasks,
    work: Workspace,
    drag: float,
    solid: bool,
    outcomes: Annotated[NDArray[Any], OUTCOME],
) -> None:
    for nth in range(len(hulls)):
        hull = hulls[nth]
        if hull.near:
            answer(hull, hulls, look(grid, scope, hull, masks, work, solid), work, scope.gravity, drag, outcomes[nth])


@helper
def answer(
    hull: Hull, hulls: Hulls, around: Surroundings, work: Workspace, gravity: float, drag: float, outcome: Any
) -> None:
    pushed = around.spray.mass or around.spray.x or around.spray.y or around.spray.turning
    if around.waterline.wet or pushed or around.load_of_grains or around.contacts:
        contacts = work.contacts[: around.contacts]
        _respond(
            hull, around, contacts, gravity, drag, _steady(hull, hulls, around, contacts, gravity, outcome.bed), outcome
        )


@helper
def look(grid: Grid, scope: LiquidScope, hull: Hull, masks: SpriteMasks, work: Workspace, solid: bool) -> Surroundings:
    waterline = find_waterline(grid, scope, hull, masks, work.rows)
    displaced = immersion(grid, hull, masks, work.rows) if waterline.wet else Immersion(0.0, 0.0, 0.0, 0.0, 0.0, 0.0)
    if not solid:
        return Surroundings(
            displaced, Spray(0.0, 0.0, 0.0, 0.0), Waterline(waterline.wet, 0.0, waterline.current, 0.0), 0.0, 0.0, 0
        )
    mass, lever = load_of_grains(grid, hull, masks)
    contacts = find_contacts(grid, hull, masks, work.contacts)
    return Surroundings(displaced, spray(grid, scope, hull, masks), waterline, mass, lever, contacts)


@helper
def _steady(
    hull: Hull, hulls: Hulls, around: Surroundings, contacts: NDArray[Any], gravity: float, bed: NDArray[np.float64]
) -> bool:
    """Fills in a `Bed` for a body in a heap, and says whether it has props. Forces alone would let the heap creep."""
    if not ((len(contacts) or around.waterline.jam) and _is_stacked(hull, hulls)):
        return False
    grip = _JAM_GRIP * around.waterline.jam * around.wet.mass + _POWDER_GRIP * hull.mass * is_touching(contacts)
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
    _, head, current, jam = around.waterline
    drag *= 1 + _JAM_DRAG * jam
    slack = gravity * (_SLACK + _JAM_SLACK * jam * jam)
    speed = math.hypot(vx - current, vy) + abs(spin) * hull.reach / 2
    friction = drag * (_LINEAR_DRAG * wet.viscosity + _FORM_DRAG * wet.mass * speed / hull.reach)
    mass = hull.mass + around.load_of_grains + _ADDED_MASS * wet.mass + hit.mass + friction
    moment = hull.moment * (1 + (around.load_of_grains + hit.mass) / hull.mass) + gravity * wet.spread
    turning = friction * wet.moment / wet.mass if wet.mass else 0.0
    moment += _ADDED_MASS * wet.moment + turning
    waves = drag * _WAVE_DRAG * math.sqrt(gravity * wet.waterline * mass) + wet.waterline * abs(vy)
    rocking = drag * _WAVE_DRAG * math.sqrt(gravity * wet.spread * moment)
    moment += rocking
    push = hit.x + gravity * head + friction * (current - vx)
    sink = hit.y + gravity * (hull.mass + around.load_of_grains - wet.mass) - (friction + waves) * vy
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
