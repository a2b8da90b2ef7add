"""Stress and damage in solids, for each of their cells and as overlays."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from sim.actors.solids.state import UNBONDED, SolidCells
from sim.base.units import Region
from sim.model.version import Overlay
from sim.rules.stiffness.assembly import bonds_of
from sim.rules.stiffness.moduli import own_moduli
from sim.rules.stiffness.step import Solver
from sim.world.turn import Turn
from sim.world.world import World

Values = NDArray[np.float64]


def stress(world: World) -> Values:
    """The principal stress of greater size, as a share of the strength in tension. A compression is negative."""
    cells, sides, turn = world.solids.cells, world.solids.sides, Turn(world, "stiffness")
    run = world.settings.version("stiffness").run
    moduli = run.choose(turn, cells).moduli if isinstance(run, Solver) else turn.scratch(own_moduli)
    bonds, normal, shear = bonds_of(turn, cells, moduli, 1.0), [], []
    for axis in range(2):
        opened, slid = _gaps(cells, axis) * np.sqrt(bonds.frailty[axis])
        left = (1 - cells["damage"][:, axis]) ** 2
        normal.append(_mean_of_sides(np.where(opened > 0, opened * left, opened), sides, axis))
        shear.append(_mean_of_sides(slid * left, sides, axis))
    middle, radius = (normal[0] + normal[1]) / 2, np.hypot(normal[0] - normal[1], shear[0] - shear[1]) / 2
    return np.where(middle < 0, middle - radius, middle + radius)


def damage(world: World) -> Values:
    """The greatest on any of a cell's bonds, and 1 where it has lost one."""
    cells, sides = world.solids.cells, world.solids.sides
    own = np.append(cells["damage"], [[0, 0]], axis=0)
    return np.max([own[:-1, 0], own[:-1, 1], own[sides[:, 2], 0], own[sides[:, 3], 1], cells["cracks"] > 0], axis=0)


def _gaps(cells: SolidCells, axis: int) -> Values:
    """How far the bond that each cell owns along an axis is opened, and how far it is slid."""
    other = cells["bonded"][:, axis]
    places, facing = cells["x"] + 1j * cells["y"], (cells["cos"] + 1j * cells["sin"]) * 1j**axis
    out = (facing + facing[other]) / 2
    gaps = (places[other] - places - out) * out.conj() * (other != UNBONDED)
    return np.array([gaps.real, gaps.imag])


def _mean_of_sides(owned: Values, sides: NDArray[np.int32], axis: int) -> Values:
    bonds = (sides[:, axis] != UNBONDED).astype(np.int64) + (sides[:, axis + 2] != UNBONDED)
    return (owned + np.append(owned, 0)[sides[:, axis + 2]]) / np.maximum(bonds, 1)


def _shown(values: Callable[[World], Values]) -> Callable[[World, Region], Values]:
    def show(world: World, region: Region) -> Values:
        owners = world.solids.owners(region)
        return np.append(values(world) if (owners >= 0).any() else [], np.nan)[owners]

    return show


STRESS = Overlay(
    name="stress",
    about="The stress in deformable solids, as a share of their strength: pulled above 0, and pressed below",
    values=_shown(stress),
    scale=(-0.6, 0.6),
)

DAMAGE = Overlay(
    name="damage", about="The damage in deformable solids, which is 1 on a crack", values=_shown(damage), scale=(0, 1)
)
