"""What a vented blast leaves behind its front: gas blown aside, smoke, a scorched rim and cracks."""

import math
from typing import NamedTuple

import numpy as np

from sim.actors.blasts.front import Front
from sim.actors.blasts.state import SONIC_RADII, SPENT, Planes
from sim.base.units import TICKS_PER_SECOND
from sim.cells.cell import exchange, kind_at, place, properties_at, write
from sim.cells.grid import AIR, FIRE, GAS, SIDES, STATIC, Grid, inside
from sim.cells.marks import announce
from sim.jit.arrays import Array2D
from sim.jit.bits import scramble
from sim.jit.kernel import helper, kernel, routine
from sim.physics.air.puffs import puff
from sim.physics.blasts.strength import crater_radii, felt_distance, heading, wind_share
from sim.physics.burning import BURN
from sim.physics.wisps import SMOKES, make_wisp
from sim.world.record import WorldRecord, dice, grid_of, slot, table

_SHOVE, _THROUGH_GAS = 7.0, 24  # cells. Gas is thrown ahead of the front, and so is passed again
_GUST = 3.0  # cells a tick, at the charge
_GAS = 0.8  # cells, for each puff there. It follows the gust out, which would otherwise be drawn back
_SMOKE_RADII, _SCORCH_RADII = 1.2, 1.9
_SCORCHED = 4  # as `BURN`: the least that leaves alone the bits of an ember
_BRITTLE_HARDNESS, _BRITTLE_STRAIN = (0.5, 2.0), 0.04


class Ring(NamedTuple):
    """The cells that a front has passed in its last tick."""

    left: int
    top: int
    planes: Planes
    arrival: Array2D[np.float32]
    inner: float
    outer: float

    @classmethod
    def of(cls, front: Front) -> "Ring":
        return cls(front.region.x, front.region.y, front.planes, front.arrival, front.last_radius, front.radius)


def has_just_cratered(radius: float, sound: float, age: int) -> bool:
    """It is so of a front in one tick, by when it has broken all that it can, and before it can finish."""
    sonic_age = SONIC_RADII * radius * TICKS_PER_SECOND / (2 * sound)
    return age == min(math.ceil(sonic_age) + 1, math.floor(9 + 4 * math.sqrt(radius)))


@kernel
def sweep_ring(world: WorldRecord, ring: Ring, smoke: float) -> None:
    burn, smokes, luck = slot(world, BURN), table(world, SMOKES), dice(world)
    grid, planes, (left, top, right, bottom) = grid_of(world), ring.planes, _bounds(ring)
    for row in range(top, bottom):
        for column in range(left, right):
            if ring.inner <= ring.arrival[row, column] < ring.outer:
                x, y, radii = ring.left + column, ring.top + row, felt_distance(planes, column, row) / planes.radius
                if GAS <= kind_at(grid, x, y) <= FIRE:
                    _blow(grid, planes, column, row, x, y)
                own = scramble(luck ^ (y << 20 | x))
                if (
                    len(smokes)
                    and kind_at(grid, x, y) == AIR
                    and (own & 255) < 256 * smoke * (_SMOKE_RADII - radii) * 2
                ):
                    make_wisp(grid, burn, x, y, smokes[0], own)
                    announce(grid, x, y)
                if radii < _SCORCH_RADII:
                    _scorch(grid, burn, ring, column, row, own)


@kernel
def gust(world: WorldRecord, ring: Ring) -> None:
    """Sets the air going where the front has just been."""
    planes, (left, top, right, bottom) = ring.planes, _bounds(ring)
    for row in range(top, bottom):
        for column in range(left, right):
            x, y = ring.left + column, ring.top + row
            if (x & 7 == 7 or y & 7 == 7) and ring.inner <= ring.arrival[row, column] < ring.outer:
                speed, (dx, dy) = _GUST * wind_share(planes, column, row), heading(planes, column, row)
                puff(
                    world,
                    x,
                    y,
                    _GAS * wind_share(planes, column, row),
                    0.0,
                    speed * dx * (x & 7 == 7),
                    speed * dy * (y & 7 == 7),
                )


@kernel
def crack(world: WorldRecord, x: int, y: int, radius: float, length: float) -> None:
    """Cracks run on outward from the wall of the crater, for up to `length` radii. None goes right through."""
    grid, luck = grid_of(world), dice(world)
    for nth in range(int(5 + radius / 2)):
        own = scramble(luck ^ nth)
        dx, dy = (own & 0xFFFF) / 0x8000 - 1, (own >> 16 & 0xFFFF) / 0x8000 - 1
        norm = max(abs(dx), abs(dy), 1e-6)
        dx, dy, step = dx / norm, dy / norm, 0
        while step < 2 * radius and _is_clear(grid, math.floor(x + 0.5 + step * dx), math.floor(y + 0.5 + step * dy)):
            step += 1
        cells = int(length * radius * (0.4 + 0.6 * (own >> 32 & 255) / 255))
        _run_crack(grid, x + 0.5 + step * dx, y + 0.5 + step * dy, dx, dy, cells, step / radius, own)


@routine
def _run_crack(grid: Grid, x: float, y: float, dx: float, dy: float, cells: int, radii: float, luck: int) -> None:
    for step in range(cells):
        here_x, here_y = math.floor(x), math.floor(y)
        if not (inside(grid, here_x, here_y) and _is_brittle(grid, here_x, here_y, radii)):
            return
        for ahead, aside in ((2, 0), (4, 0), (3, 2), (3, -2)):
            if (
                kind_at(grid, math.floor(x + ahead * dx - aside * dy), math.floor(y + ahead * dy + aside * dx))
                != STATIC
            ):
                return
        write(grid, here_x, here_y, 0, 0)
        announce(grid, here_x, here_y)
        wander = (scramble(luck ^ step) & 255) / 255 - 0.5
        x, y = (x + dx, y + dy + wander) if abs(dx) > abs(dy) else (x + dx + wander, y + dy)


@helper
def _is_brittle(grid: Grid, x: int, y: int, radii: float) -> bool:
    """And near enough to the charge, at so many of its radii."""
    material = properties_at(grid, x, y)
    hard = _BRITTLE_HARDNESS[0] <= material.hardness < _BRITTLE_HARDNESS[1]
    near = radii <= 1.3 * crater_radii(material.hardness)
    return material.kind == STATIC and hard and near and material.breaking_strain <= _BRITTLE_STRAIN


@helper
def _is_clear(grid: Grid, x: int, y: int) -> bool:
    return inside(grid, x, y) and kind_at(grid, x, y) != STATIC


@helper
def _bounds(ring: Ring) -> tuple[int, int, int, int]:
    (height, width), x, y, reach = ring.arrival.shape, ring.planes.x, ring.planes.y, int(ring.outer) + 1
    return max(x - reach, 0), max(y - reach, 0), min(x + reach + 1, width), min(y + reach + 1, height)


@routine
def _blow(grid: Grid, planes: Planes, column: int, row: int, x: int, y: int) -> None:
    """A step at a time along one axis, so that it never passes a wall."""
    (dx, dy), distance = heading(planes, column, row), _SHOVE * (1 - planes.spent[row, column] / SPENT)
    to_x, to_y, end_x, end_y = x, y, x, y
    for _ in range(2 * _THROUGH_GAS if distance >= 1 and (dx or dy) else 0):
        if (abs(to_x - x) + 0.5) * abs(dy) < (abs(to_y - y) + 0.5) * abs(dx):
            to_x += 1 if dx > 0 else -1
        else:
            to_y += 1 if dy > 0 else -1
        if not inside(grid, to_x, to_y) or kind_at(grid, to_x, to_y) > FIRE:
            break
        if kind_at(grid, to_x, to_y) == AIR:
            end_x, end_y = to_x, to_y
            if (to_x - x) * dx + (to_y - y) * dy >= distance:
                break
    exchange(grid, x, y, end_x, end_y)
    announce(grid, x, y)
    announce(grid, end_x, end_y)


@helper
def _scorch(grid: Grid, burn: int, ring: Ring, column: int, row: int, luck: int) -> None:
    """Blackens the walls beside a cell, a cell or two deep."""
    for dx, dy in SIDES:
        for depth in range(1, 2 + (luck >> 20 & 1)):
            x, y = ring.left + column + depth * dx, ring.top + row + depth * dy
            if not (inside(grid, x, y) and kind_at(grid, x, y) == STATIC):
                break
            if not grid.narrow[burn, place(grid, x, y)] and crater_radii(properties_at(grid, x, y).hardness) > 0:
                grid.narrow[burn, place(grid, x, y)] = _SCORCHED
                announce(grid, x, y)
