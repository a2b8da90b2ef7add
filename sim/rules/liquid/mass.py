"""Liquid as a slightly compressible amount in each cell."""

from typing import TYPE_CHECKING

import numpy as np

from sim.cells.cell import amount_at, kind_at, material_at, place, write
from sim.cells.grid import AIR, AMOUNT_SHIFT, FULL, RESTLESS, Grid
from sim.cells.marks import mark_cell
from sim.cells.sweep import Sweep, spans
from sim.compiled.bits import first, rest
from sim.compiled.kernel import helper, kernel
from sim.rules.version import Version

if TYPE_CHECKING:
    from sim.rules.turn import Turn

_SQUEEZE = FULL // 50


def run(turn: "Turn") -> None:
    if turn.gravity:
        turn.sweep(_flow)


VERSION = Version(
    id="mass",
    badge="selectable",
    summary="Each cell holds a fractional amount, and deep cells hold a little more.",
    why="Fractions give a smooth, flat surface.",
    flaws="Deep liquid is compressed, and levels slowly.",
    choose_when="You want to match a game with cellular water.",
    demo="sand-and-water",
    run=run,
)


@kernel
def _flow(grid: Grid, sweep: Sweep) -> None:
    for span in spans(grid, sweep):
        cells, y = span.cells, span.y
        while cells:
            x, cells = span.x + first(cells), rest(cells)
            below = amount_at(grid, x, y + 1)
            _give(grid, x, y, x, y + 1, max(FULL, (amount_at(grid, x, y) + below + _SQUEEZE) // 2) - below)
            for side in (-1, 1):
                _give(grid, x, y, x + side, y, (amount_at(grid, x, y) - amount_at(grid, x + side, y)) // 2)


@helper
def _give(grid: Grid, x: int, y: int, to_x: int, to_y: int, amount: int) -> None:
    material, amount = material_at(grid, x, y), min(amount, amount_at(grid, x, y))
    if amount > 0 and (kind_at(grid, to_x, to_y) == AIR or material_at(grid, to_x, to_y) == material):
        held = amount_at(grid, to_x, to_y)
        write(grid, to_x, to_y, material, 0)
        grid.matter[place(grid, to_x, to_y)] = material | (held + amount) << AMOUNT_SHIFT
        grid.matter[place(grid, x, y)] -= np.uint32(amount << AMOUNT_SHIFT)
        if amount_at(grid, x, y) == 0:
            write(grid, x, y, 0, 0)
        mark_cell(grid, RESTLESS, x, y)
        mark_cell(grid, RESTLESS, to_x, to_y)
