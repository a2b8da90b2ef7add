"""A phase field of damage on the bonds, driven by their energy and smoothed over a length.

The damage d lowers (1 − d)² H / 2 + d + ℓ² |∇d|², where H is a bond's load, and it never falls. The term that is
linear in d leaves a solid unharmed until H passes 1. The gradient term makes a crack cost energy by its length,
however small the cells are.
"""

from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from sim.actors.solids.state import ACROSS, DOWN, UNBONDED
from sim.jit.arrays import Array2D
from sim.jit.kernel import helper, kernel, routine
from sim.model.version import Parameter, Version
from sim.physics.solids.lattice import Bonds, Lattice, run_count, run_of, snap
from sim.physics.solids.turns import FractureTurn
from sim.rules.fracture.bond_load import loading
from sim.rules.fracture.rubble import RUBBLE

LENGTH = Parameter(
    name="length",
    about="The distance over which damage is smoothed. A longer one makes solids tougher, and blunts a notch.",
    default=1.5,
    minimum=0.25,
    maximum=8,
    unit="cells",
)

_NARROWING = 0.35
_SNAP = 0.6  # a bond has a sixth of its stiffness left by then, and waiting longer only weakens the faces of the crack
_SWEEPS = 4

_AROUND = np.dtype([("damage", np.float32), ("bonds", np.float32), ("spared", "u1", 2)], align=True)
"""For a cell: the sum and the count over its bonds to its own material, and which of its own two are spared."""

Loads = Array2D[np.float32]
"""Indexed as the bonds are."""


def run(turn: FractureTurn) -> None:
    lattice = turn.lattice
    if _weigh(lattice, loads := np.empty_like(lattice.bonds.damage)):
        _grow_damage(lattice, loads, np.zeros(len(lattice.sides), _AROUND), 16 * turn[LENGTH] ** 2)


VERSION = Version(
    id="nonlocal",
    badge="default",
    summary="Damage grows where energy gathers, smoothed over a length, until one crack runs.",
    why="A notch starts one clean crack, at a load that hardly depends on how finely the shape is drawn.",
    flaws=(
        "The faces of a crack stay weakened, and a crack runs far slower than a real one. Hot matter is as strong as"
        " cold, and a long thin plank breaks under its own weight."
    ),
    choose_when="Cracks should go where the stress leads.",
    demo="splitting-plank",
    parameters=(RUBBLE, LENGTH),
    run=run,
)


@kernel
def _weigh(lattice: Lattice, loads: Loads) -> bool:
    """Whether any bond is loaded enough for damage to grow."""
    driven = 0
    for nth in range(run_count(lattice)):
        driven += _weigh_run(lattice, nth, ACROSS, loads) + _weigh_run(lattice, nth, DOWN, loads)
    return driven > 0


@helper
def _weigh_run(lattice: Lattice, run: int, axis: int, loads: Loads) -> int:
    """Half of the bonds bear a pull, so each counts double."""
    bonds, (first, far, count), driven = lattice.bonds, run_of(lattice, run, axis), 0
    for nth in range(count):
        own = first + nth
        load = loads[axis, own] = loading(lattice, own, far + nth, axis) * (2.0 if bonds.alike[axis, own] else 1.0)
        driven += load * (1 - bonds.damage[axis, own]) > 1
    return driven


@kernel
def _grow_damage(lattice: Lattice, loads: Loads, around: Annotated[NDArray[Any], _AROUND], smoothing: float) -> None:
    """`around` is zeroed. The mean of the bonds at a bond's two ends exceeds its own damage by ∇²d / 8."""
    _narrow(lattice.bonds, loads, around)
    _gather(lattice.bonds, around)
    for _ in range(_SWEEPS):
        _relax(lattice.bonds, loads, around, smoothing)
    for nth in range(len(around)):
        for axis in range(2):
            if lattice.bonds.damage[axis, nth] > _SNAP:
                snap(lattice, nth, axis)


@routine
def _narrow(bonds: Bonds, loads: Loads, around: NDArray[Any]) -> None:
    """Of two well damaged bonds in a line, it spares the less loaded. Otherwise a blow would turn a band to dust."""
    for nth in range(len(around)):
        for axis in range(2):
            other = np.int64(bonds.other[axis, nth])
            if bonds.damage[axis, nth] > _NARROWING and bonds.damage[axis, other] > _NARROWING:
                around[nth if loads[axis, nth] < loads[axis, other] else other].spared[axis] = 1


@routine
def _gather(bonds: Bonds, around: NDArray[Any]) -> None:
    for nth in range(len(around)):
        for axis in range(2):
            other = bonds.other[axis, nth]
            if other != UNBONDED and bonds.alike[axis, nth]:
                _add(around[nth], bonds.damage[axis, nth], 1.0)
                _add(around[other], bonds.damage[axis, nth], 1.0)


@routine
def _relax(bonds: Bonds, loads: Loads, around: NDArray[Any], smoothing: float) -> None:
    """A bond between two materials neither takes damage from its neighbours nor gives them any."""
    for nth in range(len(around)):
        for axis in range(2):
            if bonds.other[axis, nth] == UNBONDED:
                continue
            near, far = around[nth], around[bonds.other[axis, nth]]
            load = min(loads[axis, nth], 1.0) if near.spared[axis] else loads[axis, nth]
            if load <= 1 and near.damage + far.damage == 0:
                continue
            if not bonds.alike[axis, nth]:
                bonds.damage[axis, nth] = max(bonds.damage[axis, nth], 1 - 1 / max(load, 1))
                continue
            mean = 0.5 * (near.damage / near.bonds + far.damage / far.bonds)
            growth = (load - 1 + smoothing * mean) / (load + smoothing) - bonds.damage[axis, nth]
            if growth > 0:
                bonds.damage[axis, nth] += growth
                _add(near, growth, 0.0)
                _add(far, growth, 0.0)


@helper
def _add(cell: Any, damage: float, bonds: float) -> None:
    cell.damage += damage
    cell.bonds += bonds
