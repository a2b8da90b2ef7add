"""From the cells as the world keeps them to the solver's lattice, and back."""

import numpy as np
from numpy.typing import NDArray

from sim.actors.solids.pieces import neighbours
from sim.actors.solids.state import CREEP, UNBONDED, SolidCells
from sim.cells.masks import Mask
from sim.physics.solids.lattice import BOND, POINT, TOP_SPEED, Bonds, Lattice, Points
from sim.physics.solids.softening import GRAIN
from sim.rules.stiffness.moduli import dynamic_stiffening, own_moduli
from sim.world.turn import Turn

_POSE, _SPEEDS = ("x", "y", "cos", "sin"), ("vx", "vy", "spin")
_MOMENT = 0.5  # three times a square's, so that a cell's turning is not what limits the substep
_SLIGHT_DAMAGE = 1e-3  # growth by less than this in a tick keeps nothing awake


def assemble(
    turn: Turn, cells: SolidCells, moduli: NDArray[np.float64], proxy_points: Points, seconds: float
) -> Lattice:
    """`seconds` is the length of a substep."""
    points = np.zeros(len(cells) + len(proxy_points) + 1, POINT)
    points[len(cells) : -1], points["cos"][-1] = proxy_points, 1
    own, table, ids, free = points[: len(cells)], turn.grid.materials, cells["material"], cells["pins"] == 0
    sides = neighbours(cells)
    bare = np.bitwise_count((sides == UNBONDED).view(np.uint32)[:, 0])
    for name in _POSE:
        own[name] = cells[name]
    for name in _SPEEDS:
        own[name] = (cells[name] * seconds).clip(-TOP_SPEED, TOP_SPEED) * free
    own["spin"] *= bare < 4  # nothing else would ever stop a lone cell's spin
    mass = table["density"][ids]
    own["per_mass"], own["per_moment"] = free / mass, free / (_MOMENT * mass)
    own["weight"] = own["push_y"] = mass * (turn.gravity * seconds**2)
    own["friction"], own["exposed"] = table["friction"][ids], bare > 0
    return Lattice(points, bonds_of(turn, cells, moduli, seconds), sides)


def disassemble(lattice: Lattice, cells: SolidCells, seconds: float) -> Mask:
    """Brings the cells up to date. Returns which of them have been harmed."""
    own, bonds = lattice.points[: len(cells)], lattice.bonds
    step = np.stack([own["x"] - cells["x"], own["y"] - cells["y"]], axis=1)
    cells["moved"] += step
    cells["roamed"] += step
    for name in _POSE:
        cells[name] = own[name]
    for name in _SPEEDS:
        cells[name] = own[name] / seconds
    harmed = np.zeros(len(cells), np.bool_)
    for axis in range(2):
        before, after = cells["bonded"][:, axis], bonds["other"][:, axis]
        snapped = before != after
        cells["cracks"][snapped] |= 1 << axis
        cells["cracks"][before[snapped]] |= 4 << axis
        harmed |= snapped | (bonds["damage"][:, axis] > cells["damage"][:, axis] + _SLIGHT_DAMAGE)
    cells["bonded"] = bonds["other"]
    for name in ("damage", *CREEP):
        cells[name] = bonds[name]
    return harmed


def bonds_of(turn: Turn, cells: SolidCells, moduli: NDArray[np.float64], seconds: float) -> Bonds:
    """A bond between two materials is as soft as the softer, and as frail as the frailer.

    Where a version changes a modulus, the energy that breaks the material stays the same.
    """
    table, bonds, near = turn.grid.materials, np.empty((len(cells), 2), BOND), cells["material"].astype(np.intp)
    along = moduli / turn.scratch(own_moduli) / np.maximum(table["breaking_strain"], 1e-9) ** 2
    across = along * table["fibre_ratio"] ** 2
    quick, creeps = moduli * dynamic_stiffening(turn) * seconds**2, 1 - 1 / dynamic_stiffening(turn)
    for name in ("damage", *CREEP):
        bonds[name] = cells[name]
    for axis in range(2):
        other, own = cells["bonded"][:, axis], bonds[:, axis]
        far, frailty = near[other], np.where(cells["fibres"] == axis, along[near], across[near])
        softer = np.where(quick[near] <= quick[far], near, far)
        own["other"], own["alike"], own["stiffness"], own["creeps"] = other, near == far, quick[softer], creeps[softer]
        own["frailty"] = np.maximum(frailty, frailty[other])
    return bonds


def temper(turn: Turn, bonds: Bonds, cells: SolidCells, softness: NDArray[np.float64]) -> None:
    """Softens the bonds of hot cells, which stretch further unless they are fuel, and toughens those along fibres."""
    fibrous, grain = (
        turn.grid.materials["fibre_ratio"][cells["material"]] > 1,
        turn.world.settings.value("fracture", GRAIN),
    )
    for axis in range(2):
        own = bonds[:, axis]
        own["stiffness"] *= (soft := np.minimum(softness, softness[own["other"]]))
        own["frailty"] *= np.where(turn.grid.materials["flammability"][cells["material"]] > 0, 1, soft)
        own["frailty"][fibrous & (cells["fibres"] == axis) & (own["alike"] > 0)] /= grain * grain
