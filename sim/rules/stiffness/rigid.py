"""Rigid bodies that are near a solid. The solver moves a stand-in for each, and the body then does the same."""

import math
from collections.abc import Sequence
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from sim.actors.bodies.body import Body
from sim.base.units import TICKS_PER_SECOND
from sim.cells.grid import Grid
from sim.jit.arrays import Array2D
from sim.jit.kernel import helper, kernel
from sim.physics.solids.lattice import TOP_SPEED, Lattice, Points, pose
from sim.rules.stiffness.contacts import CONTACT, friction_at
from sim.rules.stiffness.ground import Touch, is_bed, terrain_touch
from sim.rules.stiffness.hulls import Hulls, hull_touch, outline
from sim.rules.stiffness.solver import Touching
from sim.world.world import World

_SUPPORTS_A_PROBE = 2
_ROUNDING = 1e-12  # cells a substep
_BLOW = 1.5  # cells a second: a body whose speed changes more than this in a tick has been hit, not borne


def substeps_for(bodies: Sequence[Body]) -> int:
    """Enough to keep every part of them under `TOP_SPEED`, with a tenth to spare."""
    speed = max((math.hypot(body.vx, body.vy) + abs(body.spin) * body.reach for body in bodies), default=0.0)
    return math.ceil(1.1 * speed / TICKS_PER_SECOND / TOP_SPEED)


def add_stand_ins(world: World, bodies: Sequence[Body], lattice: Lattice, step: float) -> None:
    """`step` is a substep in seconds."""
    points, table = lattice.points, world.settings.materials
    for nth, body in enumerate(bodies, len(lattice.sides)):
        points.x[nth], points.y[nth] = body.x, body.y
        points.cos[nth], points.sin[nth] = math.cos(body.angle), math.sin(body.angle)
        points.vx[nth], points.vy[nth], points.spin[nth] = body.vx * step, body.vy * step, body.spin * step
        points.per_mass[nth], points.per_moment[nth] = 1 / (mass := body.mass(table)), 1 / body.moment(table)
        points.weight[nth] = points.push_y[nth] = mass * world.settings.gravity * step**2
        points.friction[nth] = table[body.material].friction


def supports(grid: Grid, bodies: Sequence[Body], hulls: Hulls, points: Points) -> NDArray[Any]:
    """Where the bodies lean on the ground and on each other. Without these, a crate would give way under a slab."""
    if not bodies:
        return np.zeros(0, CONTACT)
    outlines = [outline(body) for body in bodies]
    owners = np.repeat(np.arange(len(bodies)), [len(each) for each in outlines])
    found = np.zeros(_SUPPORTS_A_PROBE * len(owners), CONTACT)
    return found[: _probe(grid, hulls, points, np.concatenate(outlines), owners, found)]


def apply_reactions(
    world: World, bodies: Sequence[Body], lattice: Lattice, touching: Touching, step: float, calm: bool
) -> None:
    """Passes on what the stand-ins met. Bodies that lean on each other are treated alike.

    A steady load is a force, under which a body can fall asleep. A blow would then come too early or too late, so the
    body is sent straight to where its stand-in ended, and takes the rest of its new velocity on arriving.

    Colliders are simplified, so a stand-in can miss a support that its body has. On solids that are `calm`, what that
    makes of it is no blow, or the body would never sleep.
    """
    if not bodies:
        return
    ends = Points._make(field[len(lattice.sides) : -1] for field in lattice.points)
    heaps = _heaps(touching.supports, len(lattice.sides), len(bodies))
    before = np.array([(body.vx, body.vy, body.spin) for body in bodies])
    after = np.stack([ends.vx, ends.vy, ends.spin], axis=1) / step
    touched = abs(touching.received).sum(axis=1) * ends.per_mass > _ROUNDING
    blow = _BLOW + calm * 2 * world.settings.gravity / TICKS_PER_SECOND
    jolted = np.linalg.norm((after - before) * [(1, 1, body.reach) for body in bodies], axis=1) > blow
    struck = (np.bincount(heaps, touched) * np.bincount(heaps, jolted) > 0)[heaps]
    for nth, body in enumerate(bodies):
        if struck[nth]:
            _send(world, body, ends, nth, before[nth], after[nth])
        elif touched[nth]:
            across, down, turning = (touching.received[nth] * (TICKS_PER_SECOND / step)).tolist()
            world.bodies.apply_force(body.name, (across, down), torque=turning)


def rebound(world: World) -> None:
    """Called once the bodies have moved."""
    while world.solids.rebounds:
        _kick(world, *world.solids.rebounds.popitem())


def _heaps(supports: NDArray[Any], first: int, count: int) -> NDArray[np.intp]:
    """A number for each body, which is the same for all that lean on each other."""
    heaps = np.arange(count)
    for near, far in {*zip((supports["near"] - first).tolist(), (supports["far"] - first).tolist(), strict=True)}:
        if far < count:
            heaps[heaps == heaps[near]] = heaps[far]
    return heaps


def _send(
    world: World, body: Body, ends: Points, nth: int, before: NDArray[np.float64], after: NDArray[np.float64]
) -> None:
    foreseen = body.spin / TICKS_PER_SECOND
    turned = math.remainder(math.atan2(ends.sin[nth], ends.cos[nth]) - body.angle - foreseen, math.tau) + foreseen
    mean = np.array([ends.x[nth] - body.x, ends.y[nth] - body.y, turned]) * TICKS_PER_SECOND
    inertia = 1 / np.array([ends.per_mass[nth], ends.per_mass[nth], ends.per_moment[nth]])
    _kick(world, body.name, ((mean - before) * inertia).tolist())
    world.bodies.apply_force(body.name, (0.0, -float(inertia[0]) * world.settings.gravity))
    world.solids.rebounds[body.name] = ((after - mean) * inertia).tolist()


def _kick(world: World, name: str, impulse: Sequence[float]) -> None:
    """Across, down and round, where the last is given as a couple."""
    if body := world.bodies.get(name):
        across, down, turning = impulse
        world.bodies.push(name, (0.0, turning / body.reach), (body.x + body.reach, body.y))
        world.bodies.push(name, (across, down - turning / body.reach))


@kernel
def _probe(
    grid: Grid,
    hulls: Hulls,
    points: Points,
    probes: Array2D[np.float64],
    owners: NDArray[np.int64],
    found: Annotated[NDArray[Any], CONTACT],
) -> int:
    count, ground = 0, len(points.x) - 1
    first = ground - len(hulls.shapes)
    for nth in range(len(probes)):
        x, y, near = probes[nth, 0], probes[nth, 1], first + owners[nth]
        touch = terrain_touch(grid, x, y)
        if touch[0] <= 0 and is_bed(grid, math.floor(x), math.floor(y + 0.5)):
            touch = 1.0, 0.0, -1.0
        friction = friction_at(grid, x - touch[1], y - touch[2])
        count = _support(points, near, ground, (x, y), touch, friction, found, count)
        for far in range(first, ground):
            if far != near:
                touch = hull_touch(hulls, far - first, pose(points, far), x, y)
                count = _support(points, near, far, (x, y), touch, float(points.friction[far]), found, count)
    return count


@helper
def _support(
    points: Points,
    near: int,
    far: int,
    at: tuple[float, float],
    touch: Touch,
    friction: float,
    found: NDArray[Any],
    count: int,
) -> int:
    """It lets the two go on as they are going, so that a ball can roll, and resists only a change."""
    depth, out_x, out_y = touch
    if depth <= 0 or count == len(found) or (out_x == 0 and out_y == 0):
        return count
    (near_x, near_y), (far_x, far_y) = _velocity(points, near, at), _velocity(points, far, at)
    contact, vx, vy = found[count], near_x - far_x, near_y - far_y
    contact.near, contact.far, contact.out_x, contact.out_y = near, far, out_x, out_y
    contact.x, contact.y = at
    contact.parting, contact.sliding = min(vx * out_x + vy * out_y, 0.0), vy * out_x - vx * out_y
    contact.friction = friction * points.friction[near]
    return count + 1


@helper
def _velocity(points: Points, nth: int, at: tuple[float, float]) -> tuple[float, float]:
    spin = points.spin[nth]
    return points.vx[nth] - spin * (at[1] - points.y[nth]), points.vy[nth] + spin * (at[0] - points.x[nth])
