"""A phase field of damage on the bonds, driven by their energy and smoothed over a length.

The damage d lowers (1 − d)² H / 2 + d + ℓ² |∇d|², where H is a bond's load, and it never falls. The term that is
linear in d leaves a solid unharmed until H passes 1. The gradient term makes a crack cost energy by its length,
however small the cells are.
"""

from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from sim.actors.solids.state import UNBONDED
from sim.jit.kernel import helper, kernel, routine
from sim.model.version import Parameter, Version
from sim.physics.solids.lattice import Lattice, snap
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

_AROUND = np.dtype(
    [("damage", np.float32), ("bonds", np.float32), ("load", np.float32, 2), ("spared", "u1", 2)], align=True
)
"""For a cell: the sum and the count over its bonds to its own material, and the load on the two that it owns."""


def run(turn: FractureTurn) -> None:
    _grow_damage(turn.lattice, np.zeros(len(turn.lattice.bonds), _AROUND), 16 * turn[LENGTH] ** 2)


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
def _grow_damage(lattice: Lattice, around: Annotated[NDArray[Any], _AROUND], smoothing: float) -> None:
    """`around` is zeroed. The mean of the bonds at a bond's two ends exceeds its own damage by ∇²d / 8."""
    if _weigh(lattice, around):
        _narrow(lattice, around)
        _gather(lattice, around)
        for _ in range(_SWEEPS):
            _relax(lattice, around, smoothing)
        for nth in range(len(around)):
            for axis in range(2):
                if lattice.bonds[nth, axis].damage > _SNAP:
                    snap(lattice, nth, axis)


@routine
def _weigh(lattice: Lattice, around: NDArray[Any]) -> bool:
    """Whether any bond is loaded enough for damage to grow. Half of the bonds bear a pull, so each counts double."""
    driven = False
    for nth in range(len(around)):
        for axis in range(2):
            bond = lattice.bonds[nth, axis]
            if bond.other != UNBONDED:
                load = around[nth].load[axis] = loading(lattice.points, nth, axis, bond) * (1 + bond.alike)
                driven |= load * (1 - bond.damage) > 1
    return driven


@routine
def _narrow(lattice: Lattice, around: NDArray[Any]) -> None:
    """Of two well damaged bonds in a line, it spares the less loaded. Otherwise a blow would turn a band to dust."""
    for nth in range(len(around)):
        for axis in range(2):
            bond = lattice.bonds[nth, axis]
            if bond.damage > _NARROWING and lattice.bonds[bond.other, axis].damage > _NARROWING:
                lesser = nth if around[nth].load[axis] < around[bond.other].load[axis] else np.int64(bond.other)
                around[lesser].spared[axis] = 1


@routine
def _gather(lattice: Lattice, around: NDArray[Any]) -> None:
    for nth in range(len(around)):
        for axis in range(2):
            bond = lattice.bonds[nth, axis]
            if bond.other != UNBONDED and bond.alike:
                _add(around[nth], bond.damage, 1.0)
                _add(around[bond.other], bond.damage, 1.0)


@routine
def _relax(lattice: Lattice, around: NDArray[Any], smoothing: float) -> None:
    """A bond between two materials neither takes damage from its neighbours nor gives them any."""
    for nth in range(len(around)):
        for axis in range(2):
            bond, near = lattice.bonds[nth, axis], around[nth]
            if bond.other == UNBONDED:
                continue
            far, load = around[bond.other], min(near.load[axis], 1.0) if near.spared[axis] else near.load[axis]
            if load <= 1 and near.damage + far.damage == 0:
                continue
            if not bond.alike:
                bond.damage = max(bond.damage, 1 - 1 / max(load, 1))
                continue
            mean = 0.5 * (near.damage / near.bonds + far.damage / far.bonds)
            growth = (load - 1 + smoothing * mean) / (load + smoothing) - bond.damage
            if growth > 0:
                bond.damage += growth
                _add(near, growth, 0.0)
                _add(far, growth, 0.0)


@helper
def _add(cell: Any, damage: float, bonds: float) -> None:
    cell.damage += damage
    cell.bonds += bonds
