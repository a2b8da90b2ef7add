"""Wisps: the smoke of a fire or a blast, and the cloud round flashed steam. They thin, and are gone in a few seconds.

Gas that is painted, or that is a liquid's own vapour, lasts. A wisp's age is its `BURN`.
"""

import numpy as np

from sim.cells.arena import Scratch
from sim.cells.bounds import some_of
from sim.cells.cell import place, properties_at, write
from sim.cells.grid import GAS, Grid
from sim.cells.layers import NO_SLOT
from sim.jit.kernel import helper
from sim.physics.burning import SPENT
from sim.world.world import World

AGEING = 120
"""What a tick adds to its age. It leaves alone the bits of an ember."""


def _gases(world: World, link: str, kind: str) -> list[int]:
    """Those that do not burn, of the gases that one kind of material turns into."""
    known = world.settings.materials
    names = dict.fromkeys(name for each in known.values() if each.kind == kind and (name := getattr(each, link)))
    return [known.id_of(name) for name in names if known[name].kind == "gas" and not known[name].flammability]


SMOKES = Scratch("smokes", np.int64, lambda world: _gases(world, "residue", "fire"), some_of(GAS))
WISPY = Scratch(
    "wispy",
    np.int64,
    lambda world: _gases(world, "residue", "fire") + _gases(world, "heats_to", "liquid"),
    some_of(GAS),
)


@helper
def make_wisp(grid: Grid, slot: int, x: int, y: int, material: int, luck: int) -> None:
    """`slot` is that of `BURN`. The caller marks the cell."""
    write(grid, x, y, material, luck >> 60)
    grid.narrow[slot, place(grid, x, y)] = AGEING * (1 + (luck >> 40 & 0xFFFF) % (2 * SPENT // (3 * AGEING)))


@helper
def is_wisp(grid: Grid, slot: int, x: int, y: int) -> bool:
    """The cell is gas."""
    return slot != NO_SLOT and grid.narrow[slot, place(grid, x, y)] != 0 and not properties_at(grid, x, y).flammability
