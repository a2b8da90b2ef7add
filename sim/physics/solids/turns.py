"""The turns that the solids' families take."""

from sim.physics.solids.lattice import Lattice
from sim.world.turn import Turn
from sim.world.world import World


class FractureTurn(Turn):
    """One of the many turns that `fracture` has in a tick."""

    __slots__ = ("lattice",)

    def __init__(self, world: World, lattice: Lattice) -> None:
        super().__init__(world, "fracture")
        self.lattice = lattice


def is_quiet(world: World) -> bool:
    """Whether nothing at all has changed since the solids last had their turn."""
    return world.last_change < world.tick and not (world.active or world.woken or world.bodies.moving)
