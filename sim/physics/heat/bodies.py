"""What heat and fire both need to know of rigid bodies: whose turn it is, which are warm, and where their cells lie."""

import math

from sim.actors.bodies.body import Body
from sim.actors.bodies.lattice import Lattice, made_of
from sim.cells.layers import TEMPERATURE
from sim.jit.kernel import helper
from sim.physics.heat.table import table_of, unstable
from sim.world.world import World

EVERY = 4


def due(world: World) -> tuple[Body, ...]:
    """The bodies whose turn it is."""
    return world.bodies.all()[world.tick % EVERY :: EVERY]


def is_warm(world: World, body: Body) -> bool:
    """Whether it is, or has to be made, other than ambient."""
    if body.warmth:
        return True
    return not world.cached(_unstable_names).isdisjoint(made_of(body))


def is_exposed(world: World, body: Body) -> bool:
    """Whether it is warm, or near anything that is."""
    region = body.bounds.grown(1).clipped(world.cells.region)
    return is_warm(world, body) or (not region.empty and bool(world.cells.layer(TEMPERATURE)[region.slices].any()))


def _unstable_names(world: World) -> frozenset[str]:
    names = world.settings.materials.names
    return frozenset(name for name, wanted in zip(names, unstable(table_of(world)), strict=True) if wanted)


@helper
def holds(lattice: Lattice, row: int, column: int) -> bool:
    height, width = lattice.ids.shape
    return 0 <= row < height and 0 <= column < width and lattice.ids[row, column] != 0


@helper
def cell_under(lattice: Lattice, row: float, column: float) -> tuple[int, int]:
    """The world's cell under the centre of one of the lattice's, which may lie outside the body."""
    along, across = column + 0.5, row + 0.5
    x, y = (
        lattice.x + along * lattice.cos - across * lattice.sin,
        lattice.y + along * lattice.sin + across * lattice.cos,
    )
    return math.floor(x), math.floor(y)
