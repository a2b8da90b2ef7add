"""Fire as a cell with a countdown, which lights its neighbours. It knows nothing of temperature.

Each tick a flame goes out if what `quenches` is beside it, and both become air. Otherwise it lights one neighbour, and
counts down its fuel's `burn_ticks`, or its own if it was painted.
"""

import numpy as np

from sim.cells.cell import convert, kind_at, place, properties_at
from sim.cells.grid import FIRE, SIDES, Grid
from sim.cells.layers import Layer
from sim.cells.marks import has_moved
from sim.cells.span import stir
from sim.cells.sweep import BOTTOM_UP, Sweep, coins, spans
from sim.jit.bits import first, rest
from sim.jit.kernel import helper, routine
from sim.model.version import Version
from sim.world.record import (
    WorldRecord,
    slot,
)
from sim.world.stage import run_sweep, stage

TICKS_LEFT = Layer("burn_ticks_left", 16)
"""0 for a flame that has just been painted, which burns for its own material's time."""


@stage
def run(world: WorldRecord) -> None:
    run_sweep(world, _burn, FIRE, BOTTOM_UP, slot(world, TICKS_LEFT))


VERSION = Version(
    id="timer",
    badge="selectable",
    summary="A flame stays put, burns for its fuel's time, and lights one neighbour a tick.",
    why="It is predictable: a fuse of a known length burns in a known time.",
    flaws="Every fuel catches equally fast, flames do not rise, and fire needs no air.",
    choose_when="Timing matters more than looks, as in a puzzle.",
    demo="fuse",
    layers=(TICKS_LEFT,),
    run=run,
)


@routine
def _burn(grid: Grid, sweep: Sweep, timers: int) -> None:
    for span in spans(grid, sweep):
        flames = span.cells
        stir(grid, span, flames)
        while flames:
            x, flames = span.x + first(flames), rest(flames)
            start = coins(sweep, x, span.y, 0) & 3
            if not _quench(grid, x, span.y, start):
                _light_neighbour(grid, x, span.y, start, timers)
                _count_down(grid, x, span.y, timers)


@helper
def _quench(grid: Grid, x: int, y: int, start: int) -> bool:
    for nth in range(4):
        dx, dy = SIDES[(start + nth) & 3]
        if properties_at(grid, x + dx, y + dy).quenches and kind_at(grid, x + dx, y + dy) > FIRE:
            convert(grid, x + dx, y + dy, 0)
            convert(grid, x, y, 0)
            return True
    return False


@helper
def _light_neighbour(grid: Grid, x: int, y: int, start: int, timers: int) -> None:
    """A lit cell is marked as moved, so it waits for the next tick to light another."""
    for nth in range(4):
        dx, dy = SIDES[(start + nth) & 3]
        fuel = properties_at(grid, x + dx, y + dy)
        if fuel.flammability > 0 and fuel.kind != FIRE and not has_moved(grid, x + dx, y + dy):
            convert(grid, x + dx, y + dy, fuel.burns_to)
            if kind_at(grid, x + dx, y + dy) == FIRE:
                grid.narrow[timers, place(grid, x + dx, y + dy)] = fuel.burn_ticks
            return


@helper
def _count_down(grid: Grid, x: int, y: int, timers: int) -> None:
    at = place(grid, x, y)
    left = (np.int64(grid.narrow[timers, at]) or properties_at(grid, x, y).burn_ticks) - 1
    grid.narrow[timers, at] = left
    if left == 0:
        convert(grid, x, y, 0)
