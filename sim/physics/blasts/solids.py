"""What a blast does to solids: it breaks their cells as it does terrain, and its wind strikes what is left."""

from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from sim.actors.blasts.front import Front
from sim.actors.blasts.state import Charge, Planes
from sim.actors.solids.state import UNBONDED
from sim.base.units import TICKS_PER_SECOND
from sim.cells.masks import Mask
from sim.jit.arrays import Array2D
from sim.jit.kernel import kernel
from sim.model.material import INDESTRUCTIBLE
from sim.physics.blasts.strength import REACH, breaks, heading, wind_share
from sim.physics.blasts.wind import WIND, uptake
from sim.world.world import World

Winds = Array2D[np.float64]
"""Across and down for each cell, as a share of the wind at the charge."""


def meet_front(world: World, front: Front) -> None:
    """A cell remembers the front, because it can be thrown ahead of it and be passed again."""
    cells, region = world.solids.cells, front.region
    mark = crc32(repr((front.charge.at, front.charge.radius, world.tick - front.state.age)).encode()) % 0xFFFF + 1
    near = np.flatnonzero(world.solids.within(region) & (cells["struck"] != mark))
    columns, rows = (cells["x"][near] - region.x).astype(np.intp), (cells["y"][near] - region.y).astype(np.intp)
    speed = (abs(cells["vx"][near]) + abs(cells["vy"][near])).max(initial=0)
    if not (passed := front.is_passing(front.arrival[rows, columns], speed / TICKS_PER_SECOND)).any():
        return
    cells["struck"][near[passed]] = mark
    winds, broken = np.zeros((len(cells), 2)), np.zeros(len(cells), np.bool_)
    _feel(front.planes, near[passed], columns[passed], rows[passed], _hardness(world), winds, broken)
    _strike(world, front.charge, winds, broken)


def meet_charge(world: World, charge: Charge) -> None:
    """For a blast that acts everywhere at once, and through any wall."""
    if (cells := world.solids.cells).size:
        away = np.stack([cells["x"] - 0.5 - charge.at[0], cells["y"] - 0.5 - charge.at[1]], axis=1)
        distance = np.sqrt((away**2).sum(axis=1))
        share = np.maximum(1 - distance / (REACH * charge.radius), 0) ** 2
        broken = (distance <= charge.radius) & (_hardness(world) < INDESTRUCTIBLE)
        _strike(world, charge, away * (share / np.maximum(distance, 1))[:, None], broken)


def _hardness(world: World) -> NDArray[np.float64]:
    return world.cells.grid.materials["hardness"][world.solids.cells["material"]]


def _strike(world: World, charge: Charge, winds: Winds, broken: Mask) -> None:
    """A piece takes up the wind as a rigid body would. A face that is turned to it is hit as hard as loose matter."""
    solids = world.solids
    solids.remove(broken)
    cells, winds, pieces = solids.cells, winds[~broken], solids.pieces
    mass = world.cells.grid.materials["density"][cells["material"]]
    whole = uptake(charge.radius, np.sqrt(pieces.sizes), pieces.add_up(mass))[pieces.of]  # type: ignore[arg-type]
    along = winds[:, 0] * cells["cos"] + winds[:, 1] * cells["sin"]
    across = winds[:, 1] * cells["cos"] - winds[:, 0] * cells["sin"]
    windward = np.where(abs(along) > abs(across), 2 * (along > 0), 1 + 2 * (across > 0))
    bare = solids.sides[np.arange(len(cells)), windward] == UNBONDED
    speed = world.settings.value("blast", WIND) * np.where(bare, uptake(charge.radius, 1, mass), whole)
    cells["vx"] += winds[:, 0] * speed
    cells["vy"] += winds[:, 1] * speed
    cells["still"][winds.any(axis=1)] = 0


@kernel
def _feel(
    planes: Planes,
    passed: NDArray[np.intp],
    columns: NDArray[np.intp],
    rows: NDArray[np.intp],
    hardness: NDArray[np.float64],
    winds: Winds,
    broken: Mask,
) -> None:
    for nth in range(len(passed)):
        cell, column, row = passed[nth], columns[nth], rows[nth]
        share, (x, y) = wind_share(planes, column, row), heading(planes, column, row)
        winds[cell, 0], winds[cell, 1], broken[cell] = share * x, share * y, breaks(planes, column, row, hardness[cell])
