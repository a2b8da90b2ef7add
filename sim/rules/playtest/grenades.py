"""Grenades: points that are lobbed at a target, bounce and roll, and lay a charge when the fuse ends."""

import math

import numpy as np

from sim.actors.playtest.parameters import FUSE, GRENADE_RADIUS
from sim.actors.playtest.state import Grenade, cell_of, limited
from sim.base.units import TICKS_PER_SECOND, Point, Region
from sim.rules.playtest.surroundings import Surroundings, has_left
from sim.world.turn import Turn

_HARDEST_THROW = 420
_WEIGHTLESS_THROW = 150
_BOUNCE = 0.4
_GRIP = 0.25  # the speed along the ground that a bounce takes away, for each unit of speed into it
_WATER_DRAG = 0.85
_FEELS = 2  # how far around it the ground sets the direction of a bounce


def thrown(turn: Turn, number: int, hand: Point, target: Point) -> Grenade:
    """A grenade on the gentlest arc to a target. It falls short of one that is out of range."""
    dx, dy = target[0] - hand[0], target[1] - hand[1]
    distance = max(math.sqrt(dx * dx + dy * dy), 1.0)
    seconds = math.sqrt(2 * distance / turn.gravity) if turn.gravity >= 1 else distance / _WEIGHTLESS_THROW
    vx, vy = dx / seconds, dy / seconds - turn.gravity * (seconds + 1 / TICKS_PER_SECOND) / 2
    excess = max(math.sqrt(vx * vx + vy * vy) / _HARDEST_THROW, 1)
    return Grenade(number, *hand, limited(vx / excess), limited(vy / excess), turn[FUSE])


def advanced(turn: Turn, grenade: Grenade) -> Grenade | None:
    """The grenade a tick later, or None if it has gone off or left the world."""
    world, x, y = turn.world, grenade.x, grenade.y
    if has_left(world, cell := cell_of(x, y)):
        return None
    if grenade.fuse <= 1:
        world.blasts.lay((cell.x, cell.y), turn[GRENADE_RADIUS])
        return None
    vx, vy = grenade.vx, limited(grenade.vy + turn.gravity / TICKS_PER_SECOND)
    steps = math.floor((abs(vx) + abs(vy)) / TICKS_PER_SECOND) + 1
    around = Surroundings(world, cell.grown(steps + _FEELS + 1))
    if around.wetness(cell):
        vx, vy = vx * _WATER_DRAG, vy * _WATER_DRAG
    for _ in range(steps):
        to_x, to_y = x + vx / TICKS_PER_SECOND / steps, y + vy / TICKS_PER_SECOND / steps
        if _stopped(around, cell_of(x, y), cell_of(to_x, y)):
            vx, vy = _bounced(around, cell_of(x, y), vx, vy, (-math.copysign(1, vx), 0))
        elif _stopped(around, cell_of(to_x, y), cell_of(to_x, to_y)):
            x, (vx, vy) = to_x, _bounced(around, cell_of(to_x, y), vx, vy, (0, -math.copysign(1, vy)))
        else:
            x, y = to_x, to_y
    return Grenade(grenade.number, x, y, limited(vx), limited(vy), grenade.fuse - 1)


def _stopped(around: Surroundings, here: Region, there: Region) -> bool:
    return there != here and around.blocked(there)


def _bounced(around: Surroundings, cell: Region, vx: float, vy: float, face: Point) -> Point:
    """Its velocity off the slope of the ground around, or else off the `face` of the cell that it hit."""
    rows, columns = np.nonzero(around.solid(cell.grown(_FEELS)))
    nx, ny = float((_FEELS - columns).sum()), float((_FEELS - rows).sum())
    length = math.sqrt(nx * nx + ny * ny)
    nx, ny = (nx / length, ny / length) if nx * vx + ny * vy < 0 else face
    into, along = -(vx * nx + vy * ny), vy * nx - vx * ny
    along = math.copysign(max(abs(along) - _GRIP * (1 + _BOUNCE) * into, 0), along)
    return nx * into * _BOUNCE - ny * along, ny * into * _BOUNCE + nx * along
