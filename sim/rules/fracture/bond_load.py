"""What counts as load on a bond."""

from typing import Any

from sim.jit.kernel import helper
from sim.physics.solids.lattice import Points, strain


@helper
def loading(points: Points, nth: int, axis: int, bond: Any) -> float:
    """The energy in a bond that could open it, as a share of that at its breaking strain.

    Compression does no harm, and takes as much off the shear, as friction would.
    """
    opened, slid, bent = strain(points[nth], points[bond.other], axis)
    friction = min(opened, 0.0) / ((1.0 - bond.damage) * (1.0 - bond.damage))
    pulled, sheared = max(opened + 0.5 * abs(bent), 0.0), max(abs(slid) + friction, 0.0)
    return (pulled * pulled + sheared * sheared) * bond.frailty
