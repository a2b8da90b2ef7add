"""Contact, as impulses that stop two things from closing, with Coulomb friction.

A spring would store energy in any overlap that an edit or a rigid body's own step leaves, enough to shatter glass.
"""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sim.actors.solids.state import UNBONDED
from sim.cells.cell import properties_at
from sim.cells.grid import Grid
from sim.jit.bits import signed
from sim.jit.kernel import helper, routine
from sim.physics.solids.lattice import Lattice, Points, pose, unsigned
from sim.rules.stiffness.ground import Touch, nearest, terrain_touch
from sim.rules.stiffness.hulls import Hulls, hull_touch
from sim.rules.stiffness.search import BED, BODY, CELL

CONTACT = np.dtype(
    [("near", np.int64), ("far", np.int64)]
    + [
        (name, np.float64)
        for name in ("x", "y", "out_x", "out_y", "friction", "parting", "sliding", "pressed", "gripped")
    ]
)
"""Two points that touch at (x, y).

`near` is to leave along the normal at `parting` or faster, and friction aims at `sliding`. `pressed` and `gripped` are
the impulses so far.
"""

Arms = tuple[float, float, float, float]
"""From the centre of each of two points to where they touch."""

_SLOP = 0.06  # the overlap that a resting contact sinks to. One that opened, however briefly, would lose its grip
_DEEPEST = 0.5  # any deeper overlap is undone no faster than this one


@routine
def find_contacts(
    grid: Grid, lattice: Lattice, hulls: Hulls, pairs: NDArray[Any], listed: int, recovery: float, found: NDArray[Any]
) -> int:
    """Fills `found` with the pairs that touch now. `recovery` is the share of an overlap to undo in a substep."""
    points, count = lattice.points, 0
    for nth in range(listed):
        pair = pairs[nth]
        cell, far = unsigned(pair.cell), signed(pair.other if pair.kind >= BODY else len(points.x) - 1)
        x, y = points.x[cell], points.y[cell]
        if pair.kind == CELL:
            depth, out_x, out_y = _cell_touch(lattice, cell, unsigned(far))
        elif pair.kind == BODY:
            depth, out_x, out_y = hull_touch(hulls, far - len(lattice.sides), pose(points, far), x, y)
        elif pair.kind == BED:
            depth, out_x, out_y = min(y + 0.5 - pair.other, _SLOP), 0.0, -1.0
        else:
            depth, out_x, out_y = terrain_touch(grid, x, y)
        if depth > 0 and out_x == 0 and out_y == 0:
            _hold(points, cell)
        elif depth > 0:
            contact, count = found[count], count + 1
            contact.near, contact.far, contact.out_x, contact.out_y = pair.cell, far, out_x, out_y
            contact.x, contact.y = x - 0.5 * out_x, y - 0.5 * out_y
            contact.parting, contact.sliding = recovery * min(depth - _SLOP, _DEEPEST), 0.0
            contact.pressed = contact.gripped = 0.0
            other = points.friction[far] if pair.kind >= BODY else friction_at(grid, x - out_x, y - out_y)
            contact.friction = points.friction[cell] * other
    return count


@routine
def resolve(points: Points, cells: int, contacts: NDArray[Any], count: int, backward: bool) -> None:
    """One pass over the contacts, which may take back what earlier ones in the substep gave.

    A cell is pushed at its centre, so only rigid bodies are turned.
    """
    for nth in range(count):
        contact = contacts[count - 1 - nth if backward else nth]
        arms = _arms(points, cells, contact)
        pressed, gripped = contact.pressed, contact.gripped
        pressed += _impel(points, contact, arms, contact.out_x, contact.out_y, contact.parting, -pressed, math.inf)
        grip = pressed * contact.friction
        if grip != 0 or gripped != 0:
            least, most = -grip - gripped, grip - gripped
            gripped += _impel(points, contact, arms, -contact.out_y, contact.out_x, contact.sliding, least, most)
        contact.pressed, contact.gripped = pressed, gripped


@routine
def keep_out_of_terrain(points: Points, contacts: NDArray[Any], count: int) -> None:
    """The last word, so that no weight can press a cell through a wall."""
    for nth in range(count):
        contact = contacts[nth]
        if contact.far == len(points.x) - 1:
            _impel(points, contact, (0.0, 0.0, 0.0, 0.0), contact.out_x, contact.out_y, contact.parting, 0.0, math.inf)


@routine
def press_again(points: Points, cells: int, contacts: NDArray[Any]) -> None:
    """Gives the last substep's impulses as a first guess, for contacts that last."""
    for contact in contacts:
        arms = _arms(points, cells, contact)
        _impel(points, contact, arms, contact.out_x, contact.out_y, 0.0, contact.pressed, contact.pressed)
        _impel(points, contact, arms, -contact.out_y, contact.out_x, 0.0, contact.gripped, contact.gripped)


@helper
def friction_at(grid: Grid, x: float, y: float) -> float:
    column, row = nearest(grid, math.floor(x), math.floor(y))
    return properties_at(grid, column, row).friction


@helper
def _cell_touch(lattice: Lattice, one: int, other: int) -> Touch:
    """Each is a disc against the other's part of a surface, whichever way round they are nearer."""
    (dx, dy), (back_x, back_y) = _from_surface(lattice, other, one), _from_surface(lattice, one, other)
    squared = dx * dx + dy * dy
    if back_x * back_x + back_y * back_y < squared:
        dx, dy, squared = -back_x, -back_y, back_x * back_x + back_y * back_y
    if not 0 < squared < 1:
        return 0.0, 0.0, 0.0
    distance = math.sqrt(squared)
    return 1 - distance, dx / distance, dy / distance


@helper
def _from_surface(lattice: Lattice, nth: int, visitor: int) -> tuple[float, float]:
    """A cell's surface runs half way to each exposed cell that it is bonded to, so a stretch opens no gap in it."""
    xs, ys = lattice.points.x, lattice.points.y
    dx, dy = xs[visitor] - xs[nth], ys[visitor] - ys[nth]
    best_x, best_y = dx, dy
    for side in range(4):
        beside = lattice.sides[nth, side]
        if beside != UNBONDED and lattice.points.exposed[beside]:
            run_x, run_y = xs[beside] - xs[nth], ys[beside] - ys[nth]
            ahead = dx * run_x + dy * run_y
            if ahead > 0:
                share = min(ahead / (run_x * run_x + run_y * run_y), 0.5)
                x, y = dx - share * run_x, dy - share * run_y
                if x * x + y * y < best_x * best_x + best_y * best_y:
                    best_x, best_y = x, y
    return best_x, best_y


@helper
def _hold(points: Points, cell: int) -> None:
    """Terrain that is painted over a cell holds it fast. One that is pinned is held already, and has no finite mass."""
    per_mass = points.per_mass[cell]
    if per_mass > 0:
        points.push_x[cell], points.push_y[cell] = -points.vx[cell] / per_mass, -points.vy[cell] / per_mass


@helper
def _arms(points: Points, cells: int, contact: Any) -> Arms:
    return _arm(points, cells, contact, contact.near) + _arm(points, cells, contact, contact.far)


@helper
def _arm(points: Points, cells: int, contact: Any, nth: int) -> tuple[float, float]:
    return (contact.x - points.x[nth], contact.y - points.y[nth]) if nth >= cells else (0.0, 0.0)


@helper
def _impel(
    points: Points, contact: Any, arms: Arms, x: float, y: float, goal: float, least: float, most: float
) -> float:
    """Gives the impulse along a direction, within bounds, that brings their relative speed that way to `goal`."""
    near, far, per_mass, per_moment = unsigned(contact.near), unsigned(contact.far), points.per_mass, points.per_moment
    near_lever, far_lever = arms[0] * y - arms[1] * x, arms[2] * y - arms[3] * x
    give = per_mass[near] + per_mass[far] + near_lever**2 * per_moment[near] + far_lever**2 * per_moment[far]
    if give == 0:
        return 0.0
    lacking = goal - _speed(points, near, near_lever, x, y) + _speed(points, far, far_lever, x, y)
    impulse = min(max(lacking / give, least), most)
    _push(points, near, near_lever, x, y, impulse)
    if contact.far != len(points.x) - 1:  # the ground never moves, and each contact with it would wait for the last
        _push(points, far, far_lever, x, y, -impulse)
    return impulse


@helper
def _push(points: Points, nth: int, lever: float, x: float, y: float, impulse: float) -> None:
    points.push_x[nth] += impulse * x
    points.push_y[nth] += impulse * y
    points.twist[nth] += impulse * lever


@helper
def _speed(points: Points, nth: int, lever: float, x: float, y: float) -> float:
    """Along a direction, once the pushes of this substep so far have acted."""
    vx = points.vx[nth] + points.push_x[nth] * points.per_mass[nth]
    vy = points.vy[nth] + points.push_y[nth] * points.per_mass[nth]
    return vx * x + vy * y + (points.spin[nth] + points.twist[nth] * points.per_moment[nth]) * lever
