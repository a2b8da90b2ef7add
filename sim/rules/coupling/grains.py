"""What powder does to one body. It makes no colliders, so shifting sand costs pymunk nothing.

Each grain that the body faces, and that has ground under it, is a contact with friction. It can only take speed away,
and only as much as the grain can bear; past that, the body ploughs on. Grains that lie on the body are a load.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from sim.cells.cell import kind_at, properties_at
from sim.cells.grid import POWDER, STATIC, Grid, inside
from sim.jit.bits import scramble
from sim.jit.kernel import helper, routine
from sim.physics.walls import is_walled
from sim.rules.coupling.hull import Hull, SpriteMasks, covers, first_covered

CONTACT = np.dtype([(name, np.float64) for name in ("x", "y", "dx", "dy", "gap", "strength", "push", "rub")])
"""A grain at (x, y) from the body's centre, which stops it moving along (dx, dy) by more than `gap`."""

Velocity = tuple[float, float, float]
"""Across, down and round."""

_BEARING, _PLOUGHING = 20.0, 0.5  # the impulse that a grain of density 1 stands in a tick, downward and sideways
_FRICTION = 0.6
_FOOTING = 24  # so deep a column counts as grounded, and is as much as a body carries
_BACKING = 8  # grains behind one that is pushed sideways
_LOOK_AHEAD = 8
_PASSES = 8


@helper
def find_contacts(grid: Grid, hull: Hull, masks: SpriteMasks, contacts: NDArray[Any]) -> int:
    total = 0
    for way in range(3):
        dx, dy = way - 1, way & 1
        ahead = min(int(max(hull.vx * dx + hull.vy * dy, 0.0) + abs(hull.spin) * hull.reach) + 1, _LOOK_AHEAD)
        for line in range(hull.right - hull.left if dy else hull.bottom - hull.top):
            x = hull.left + line if dy else hull.right - 1 if dx > 0 else hull.left
            y = hull.bottom - 1 if dy else hull.top + line
            inset = first_covered(hull, masks, x, y, -dx, -dy)
            if inset >= 0 and total < len(contacts):
                total += _meet(grid, hull, masks, contacts[total], x - inset * dx, y - inset * dy, dx, dy, ahead)
    return total


@helper
def load_of_grains(grid: Grid, hull: Hull, masks: SpriteMasks) -> tuple[float, float]:
    """The mass of the grains on top of a body, and that mass times its distance to the right of the centre."""
    mass = lever = 0.0
    for x in range(hull.left, hull.right):
        inset = first_covered(hull, masks, x, hull.top, 0, 1)
        y = hull.top + inset - 1
        y -= is_walled(grid, x, y)
        for step in range(min(y + 1, _FOOTING) if inset >= 0 else 0):
            if kind_at(grid, x, y - step) != POWDER:
                break
            density = properties_at(grid, x, y - step).density
            mass, lever = mass + density, lever + density * (x + 0.5 - hull.x)
    return mass, lever


@helper
def is_touching(contacts: NDArray[Any]) -> bool:
    gap = 1.0
    for contact in contacts:
        gap = min(gap, contact.gap)
    return gap == 0


@helper
def find_bed(hull: Hull, contacts: NDArray[Any], bed: NDArray[np.float64]) -> bool:
    """Fills in the points and the strength of a `Bed`, and says whether the body lies on any grain."""
    for contact in contacts:
        if _is_underfoot(contact):
            if not bed[4]:
                bed[0], bed[1] = hull.x + contact.x, hull.y + contact.y
            bed[2], bed[3], bed[4] = hull.x + contact.x, hull.y + contact.y, bed[4] + contact.strength
    return bed[4] > 0


@routine
def resist(hull: Hull, contacts: NDArray[Any], velocity: Velocity, propped: bool) -> Velocity:
    """What the contacts leave of a velocity, by sequential impulses. Props stand in for the push of those underfoot."""
    (vx, vy, spin), mass, moment, total = velocity, hull.mass, hull.moment, len(contacts)
    for contact in contacts:
        contact.push = contact.rub = 0.0
    for turn in range(2 * _PASSES * total):
        # Taken in order, neighbours are so alike that they barely correct each other.
        contact, rubbing = contacts[(scramble(turn >> 1) & 0xFFFFFF) * total >> 24], turn & 1
        dx, dy = (contact.dy, -contact.dx) if rubbing else (contact.dx, contact.dy)
        arm = contact.x * dy - contact.y * dx
        impulse = (vx * dx + vy * dy + spin * arm - (0 if rubbing else contact.gap)) / (1 / mass + arm * arm / moment)
        if rubbing:
            impulse = min(max(contact.rub + impulse, -_FRICTION * contact.push), _FRICTION * contact.push) - contact.rub
            contact.rub += impulse
        else:
            impulse = min(max(contact.push + impulse, 0.0), contact.strength) - contact.push
            contact.push += impulse
        vx, vy, spin = vx - impulse * dx / mass, vy - impulse * dy / mass, spin - impulse * arm / moment
    for contact in contacts:
        if propped and _is_underfoot(contact):
            vy, spin = vy + contact.push / mass, spin + contact.push * contact.x / moment
    return vx, vy, spin


@helper
def _is_underfoot(contact: Any) -> bool:
    return contact.dy > 0 and contact.gap == 0


@helper
def _meet(
    grid: Grid, hull: Hull, masks: SpriteMasks, contact: Any, x: int, y: int, dx: int, dy: int, ahead: int
) -> bool:
    """Looks outward from a cell at the body's edge, and fills in `contact` if a grain is in the way."""
    for step in range(ahead + 1):
        to_x, to_y = x + step * dx, y + step * dy
        if kind_at(grid, to_x, to_y) == POWDER and _grounded(grid, hull, masks, to_x, to_y):
            contact.x, contact.y = x + 0.5 + dx / 2 - hull.x, y + 0.5 + dy / 2 - hull.y
            contact.dx, contact.dy, contact.gap = dx, dy, max(step - 1, 0)
            firmness = _BEARING if dy else _PLOUGHING * _backing(grid, to_x, to_y, dx)
            contact.strength = firmness * properties_at(grid, to_x, to_y).density
            return True
        if kind_at(grid, to_x, to_y) == STATIC and not is_walled(grid, to_x, to_y):
            break
    return False


@helper
def _grounded(grid: Grid, hull: Hull, masks: SpriteMasks, x: int, y: int) -> bool:
    for below in range(y + 1, y + _FOOTING):
        kind = kind_at(grid, x, below)
        if kind != POWDER or not inside(grid, x, below):
            return kind == STATIC and not (covers(hull, masks, x, below) or covers(hull, masks, x, below + 1))
    return True


@helper
def _backing(grid: Grid, x: int, y: int, dx: int) -> int:
    for step in range(1, _BACKING):
        if kind_at(grid, x + step * dx, y) < POWDER:
            return step
    return _BACKING
