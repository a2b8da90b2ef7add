"""What a front does to the things that it passes in one tick: bodies, the character and grenades."""

import math
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from sim.actors.blasts.front import Front
from sim.actors.blasts.state import Planes
from sim.actors.bodies import raster
from sim.actors.bodies.body import Body
from sim.actors.bodies.lattice import cellular
from sim.base.units import TICKS_PER_SECOND, Point, Region
from sim.cells.masks import Mask, with_sides
from sim.jit.arrays import Array2D
from sim.jit.kernel import kernel
from sim.physics.blasts import wind
from sim.physics.blasts.strength import breaks, heading, reached, wind_share
from sim.world.turn import Turn


class Impulse(NamedTuple):
    wind: Point
    at: Point


def damage_bodies(turn: Turn, front: Front) -> None:
    """Offers `debris` the cells that the front breaks, of the bodies that it has just come to."""
    world = turn.world
    for whole, _ in _meetings(turn, front):
        if (body := cellular(whole, world.settings)) and (sprite := body.sprite):
            region = body.bounds.clipped(front.region)
            rows, columns = raster.cells_over(body, sprite, region, _all_of(region))
            xs, ys = raster.places(body, rows, columns)
            materials = sprite.ids(world.settings.materials)[sprite.planes.ids[rows, columns]]
            hardness = world.settings.materials.records["hardness"][materials]
            broken = np.zeros(len(xs), np.bool_)
            _find_broken(front.planes, xs - front.region.x, ys - front.region.y, hardness, broken)
            if broken.any():
                where = ~_all_of(region)
                where[ys[broken] - region.y, xs[broken] - region.x] = True
                world.bodies.erase(region, where)


def push_bodies(turn: Turn, front: Front) -> None:
    meetings = _meetings(turn, front)
    for body, impulse in meetings:
        wind.shove(turn.world, body, front.charge.radius, impulse.wind, impulse.at)
    front.state = replace(front.state, struck=(*front.state.struck, *(body.name for body, _ in meetings)))


def knock_playtest(turn: Turn, front: Front) -> None:
    for number, region, speed in wind.playtest_targets(turn.world):
        if number not in front.state.knocked and _is_passing(front, region, speed):
            part = region.clipped(front.region)
            if impulse := _gust(turn, front, part, _all_of(part), speed):
                wind.knock(turn.world, number, front.charge.radius, impulse.wind)
                front.state = replace(front.state, knocked=(*front.state.knocked, number))


def _meetings(turn: Turn, front: Front) -> list[tuple[Body, Impulse]]:
    """The bodies that the front comes to in this tick."""
    meetings, struck = [], set(front.state.struck)
    for body in turn.world.bodies.near(front.region):
        speed = abs(body.vx) + abs(body.vy)
        if body.name not in struck and _is_passing(front, body.bounds, speed):
            region = body.bounds.clipped(front.region)
            if impulse := _gust(turn, front, region, _exposed(body, region), speed):
                meetings.append((body, impulse))
    return meetings


def _exposed(body: Body, region: Region) -> Mask:
    """Debris may have been terrain that the front went round, so it feels the cells beside it too."""
    if not body.sprite:
        return raster.covered(body, region) | _centre(body, region)
    return with_sides(raster.covered(body, region.grown(1)))[1:-1, 1:-1]


def _centre(body: Body, region: Region) -> Mask:
    """A tiny body may cover the middle of no cell."""
    x, y = np.arange(region.x, region.right), np.arange(region.y, region.bottom)[:, None]
    return (x == math.floor(body.x)) & (y == math.floor(body.y))


def _all_of(region: Region) -> Mask:
    return np.ones((region.height, region.width), np.bool_)


def _is_passing(front: Front, region: Region, speed: float) -> bool:
    arrival = front.arrival[_within(front, region.clipped(front.region)).slices]
    return bool(_in_ring(front, arrival, speed).any())


def _in_ring(front: Front, arrival: NDArray[np.float32], speed: float) -> Mask:
    """The ring is thicker for something fast, which could otherwise jump it on its way in."""
    return front.is_passing(arrival, speed / TICKS_PER_SECOND)


def _within(front: Front, region: Region) -> Region:
    return region.moved(-front.region.x, -front.region.y)


def _gust(turn: Turn, front: Front, region: Region, where: Mask, speed: float) -> Impulse | None:
    """The wind on some cells of a region, if the front is at any of them now."""
    part = _within(front, region)
    if not (_in_ring(front, front.arrival[part.slices], speed) & where).any():
        return None
    across, down, x, y = _add_up(front.planes, part.x, part.y, np.ascontiguousarray(where))
    return Impulse((across * turn[wind.WIND], down * turn[wind.WIND]), (region.x + x, region.y + y))


@kernel
def _add_up(planes: Planes, left: int, top: int, where: Array2D[np.bool_]) -> tuple[float, float, float, float]:
    """The strongest wind on some cells, along their mean heading, and the middle of where it presses."""
    strongest = total = across = down = x = y = 0.0
    for row in range(where.shape[0]):
        for column in range(where.shape[1]):
            if where[row, column] and reached(planes, left + column, top + row):
                share, (dx, dy) = (
                    wind_share(planes, left + column, top + row),
                    heading(planes, left + column, top + row),
                )
                strongest, total = max(strongest, share), total + share
                across, down = across + share * dx, down + share * dy
                x, y = x + share * (column + 0.5), y + share * (row + 0.5)
    total = max(total, 1e-9)
    return strongest * across / total, strongest * down / total, x / total, y / total


@kernel
def _find_broken(
    planes: Planes, columns: raster.Indices, rows: raster.Indices, hardness: NDArray[np.float64], broken: Mask
) -> None:
    for nth in range(len(broken)):
        column, row = columns[nth], rows[nth]
        broken[nth] = reached(planes, column, row) and breaks(planes, column, row, hardness[nth])
