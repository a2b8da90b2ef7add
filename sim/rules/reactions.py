"""Runs the reaction table: each cell of a reaction's first material looks for the second on its four sides.

A cell changes once a tick at most. A part-filled cell is used up whole, and its fill is the chance that it yields
anything, so that on average a reaction makes as much as it takes.
"""

import numpy as np
from numpy.typing import NDArray

from sim.base.limits import MAX_MATERIALS
from sim.cells.arena import Scratch, room, shaped
from sim.cells.cell import amount_at, material_at
from sim.cells.grid import FULL, GAS, RESTLESS, SIDES, STATIC, Grid
from sim.cells.marks import has_moved, mark_cell
from sim.cells.span import materials
from sim.cells.sweep import BOTTOM_UP, Span, Sweep, chance, coins, spans
from sim.jit.bits import first, last
from sim.jit.kernel import helper, routine
from sim.physics.converting import transform_warm
from sim.physics.heat.units import shared_slot
from sim.physics.reacting import OUTCOMES, PAIRS
from sim.world.record import WorldRecord, arena_of, dice, grid_of, is_asleep, table
from sim.world.stage import run_sweep, stage

_SEEKERS = Scratch("reactions.seekers", np.int64)


@stage
def run(world: WorldRecord) -> None:
    for kind in range(GAS, GAS if is_asleep(world) else STATIC + 1):
        seekers = _seekers(world, kind)
        if len(seekers):
            outcomes = shaped(arena_of(world), OUTCOMES, (world.material_count, world.material_count))
            run_sweep(world, _react, kind, BOTTOM_UP, seekers, outcomes, shared_slot(world))
        else:
            dice(world)  # or the later kinds' luck would depend on `seen`, which differs after a rewind


@helper
def _seekers(world: WorldRecord, kind: int) -> NDArray[np.int64]:
    """The materials of one kind that may have a partner somewhere in the world."""
    grid, pairs, found, total = grid_of(world), table(world, PAIRS), room(arena_of(world), _SEEKERS, MAX_MATERIALS), 0
    for nth in range(len(pairs)):
        seeker, partner = pairs[nth, 0], pairs[nth, 1]
        meet = grid.seen[seeker] and (grid.seen[partner] or not partner)
        if meet and grid.materials[seeker].kind == kind and not (total and found[total - 1] == seeker):
            found[total], total = seeker, total + 1
    return found[:total]


@routine
def _react(grid: Grid, sweep: Sweep, seekers: NDArray[np.int64], outcomes: NDArray[np.void], heat: int) -> None:
    for span in spans(grid, sweep):
        cells, backward = _exposed(grid, span, seekers, outcomes), coins(sweep, span.x, span.y, 9) & 1
        while cells:
            lane = last(cells) if backward else first(cells)
            cells &= ~(1 << lane)
            _seek(grid, sweep, span.x + lane, span.y, outcomes, heat)


@helper
def _exposed(grid: Grid, span: Span, seekers: NDArray[np.int64], outcomes: NDArray[np.void]) -> int:
    """The seekers that touch another material, or that react with their own."""
    material, found, eager = materials(grid, span, 0, 0), 0, 0
    for seeker in seekers:
        found |= material == seeker
        if outcomes[seeker, seeker]["chance"]:
            eager |= material == seeker
    if found:
        for dx, dy in SIDES:
            eager |= materials(grid, span, dx, dy) != material
    return span.cells & found & eager


@helper
def _seek(grid: Grid, sweep: Sweep, x: int, y: int, outcomes: NDArray[np.void], heat: int) -> None:
    start = coins(sweep, x, y, 0)
    for nth in range(4):
        dx, dy = SIDES[(start ^ nth) & 3]
        to_x, to_y = x + dx, y + dy
        outcome = outcomes[material_at(grid, x, y), material_at(grid, to_x, to_y)]
        in_window = sweep.left <= to_x < sweep.right and sweep.top <= to_y < sweep.bottom
        if outcome["chance"] and in_window and not (has_moved(grid, x, y) or has_moved(grid, to_x, to_y)):
            mark_cell(grid, RESTLESS, x, y)
            if chance(sweep, x, y, 1 + nth, outcome["chance"]):
                _combine(grid, sweep, x, y, outcome["mine"], to_x, to_y, outcome["theirs"], heat)
                return


@helper
def _combine(grid: Grid, sweep: Sweep, x: int, y: int, mine: int, to_x: int, to_y: int, theirs: int, heat: int) -> None:
    share = min(_stake(grid, x, y, mine), _stake(grid, to_x, to_y, theirs))
    yields = chance(sweep, x, y, 5, share / FULL)
    for cell_x, cell_y, product in ((x, y, mine), (to_x, to_y, theirs)):
        if product != material_at(grid, cell_x, cell_y) and (yields or _stake(grid, cell_x, cell_y, product) == share):
            transform_warm(grid, cell_x, cell_y, product, yields, heat)


@helper
def _stake(grid: Grid, x: int, y: int, product: int) -> int:
    """How much of a cell's worth it brings. Air, and a material that comes out unchanged, never run short."""
    material = material_at(grid, x, y)
    return FULL if material in (0, product) else min(amount_at(grid, x, y), FULL)
