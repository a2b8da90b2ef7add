"""What counts as load on a bond."""

from sim.jit.kernel import helper
from sim.physics.solids.lattice import Lattice, pose, strain


@helper
def loading(lattice: Lattice, nth: int, other: int, axis: int) -> float:
    """The energy in a bond that could open it, as a share of that at its breaking strain.

    Compression does no harm, and takes as much off the shear, as friction would.
    """
    opened, slid, bent = strain(pose(lattice.points, nth), pose(lattice.points, other), axis)
    sound = 1.0 - lattice.bonds.damage[axis, nth]
    friction = min(opened, 0.0) / (sound * sound)
    pulled, sheared = max(opened + 0.5 * abs(bent), 0.0), max(abs(slid) + friction, 0.0)
    return (pulled * pulled + sheared * sheared) * lattice.bonds.frailty[axis, nth]
