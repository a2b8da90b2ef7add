"""Fragments that have come to rest on the ground become terrain again."""

import numpy as np

from sim.actors.bodies.sprite import Patch
from sim.actors.solids.state import IN_LIQUID, MAX_SOLID_CELLS, ON_TERRAIN, REST_TICKS
from sim.model.version import Parameter
from sim.physics import patches
from sim.world.turn import Turn

RUBBLE = Parameter(
    name="rubble",
    about="A fragment of at most this many cells becomes terrain again, once it has come to rest on the ground.",
    default=12,
    minimum=0,
    maximum=MAX_SOLID_CELLS,
    unit="cells",
)


def return_rubble(turn: Turn) -> None:
    """One that is in liquid, or for which there is no air nearby, stays as it is."""
    world, cells, pieces = turn.world, turn.world.solids.cells, turn.world.solids.pieces
    if not (chosen := pieces.sizes <= turn[RUBBLE]).any():
        return
    chosen &= pieces.add_up((cells["still"] < REST_TICKS) | (cells["footing"] & IN_LIQUID > 0)) == 0
    chosen &= (pieces.add_up(cells["cracks"]) > 0) & (pieces.add_up(cells["footing"] & ON_TERRAIN) > 0)
    for piece in np.flatnonzero(chosen):
        own = cells.compress(pieces.of == piece)
        xs, ys = (np.floor(own[axis]).astype(np.intp) for axis in "xy")
        chosen[piece] = patches.scatter(world.cells, Patch(own["material"], own["shade"], own["art"]), xs, ys)
    if chosen.any():
        world.solids.remove(chosen[pieces.of])
        world.note_movement()
