"""Smoke that a fire or a blast has made. It thins and is gone in a few seconds, where painted smoke lasts."""

import numpy as np

from sim.cells.arena import Scratch
from sim.cells.cell import place, write
from sim.cells.grid import Grid
from sim.jit.kernel import helper
from sim.physics.burning import SPENT
from sim.world.world import World

AGEING = 120
"""What a tick adds to its `BURN`. It leaves alone the bits of an ember."""


def _smokes(world: World) -> list[int]:
    """The gases that flames leave, and that do not burn."""
    known = world.settings.materials
    left = dict.fromkeys(each.residue for each in known.values() if each.kind == "fire" and each.residue)
    return [known.id_of(name) for name in left if known[name].kind == "gas" and not known[name].flammability]


SMOKES = Scratch("smokes", np.int64, _smokes)


@helper
def make_smoke(grid: Grid, slot: int, x: int, y: int, material: int, luck: int) -> None:
    """`slot` is that of `BURN`. The caller marks the cell."""
    write(grid, x, y, material, luck >> 60)
    grid.narrow[slot, place(grid, x, y)] = AGEING * (1 + (luck >> 40 & 0xFFFF) % (2 * SPENT // (3 * AGEING)))
