"""A bond snaps the moment that its own strain passes its material's limit."""

from sim.actors.solids.state import UNBONDED
from sim.jit.kernel import kernel
from sim.model.version import Version
from sim.physics.solids.lattice import Lattice, snap
from sim.physics.solids.turns import FractureTurn
from sim.rules.fracture.bond_load import loading
from sim.rules.fracture.rubble import RUBBLE


def run(turn: FractureTurn) -> None:
    _snap_overstrained(turn.lattice)


VERSION = Version(
    id="threshold",
    badge="superseded",
    summary="A solid breaks wherever the local strain passes a limit.",
    why="It is the first rule that anyone writes.",
    flaws="Each snap jolts its neighbours past the limit, so it crumbles. A finer drawing of a notch breaks sooner.",
    choose_when="You want rubble rather than cracks.",
    demo="notched-glass",
    parameters=(RUBBLE,),
    run=run,
)


@kernel
def _snap_overstrained(lattice: Lattice) -> None:
    for nth in range(len(lattice.sides)):
        for axis in range(2):
            other = lattice.bonds.other[axis, nth]
            if other != UNBONDED and loading(lattice, nth, other, axis) > 1:
                snap(lattice, nth, axis)
