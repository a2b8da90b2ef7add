"""A block automaton on the Margolus neighbourhood.

The world is tiled with 2×2 blocks, and the tiling moves one cell diagonally each tick. Nothing leaves its block: a
grain in the upper row drops if it can, and otherwise topples to the opposite corner, three times in four by a hash.
"""

from sim.cells.grid import POWDER, Grid
from sim.cells.span import busy, shift, stir, weights
from sim.cells.sweep import BOTTOM_UP, Sweep, coins, spans
from sim.jit.kernel import routine
from sim.jit.lanes import EVEN_LANES
from sim.model.version import Trait, Version
from sim.physics.powder.clearance import gives_way
from sim.world.record import WorldRecord
from sim.world.stage import run_sweep, stage


@stage
def run(world: WorldRecord) -> None:
    if world.gravity:
        run_sweep(world, _update_blocks, POWDER, BOTTOM_UP, world.tick & 1)


VERSION = Version(
    id="margolus",
    badge="selectable",
    summary="Grains move only within 2×2 blocks, whose offset alternates each tick.",
    why="No block depends on another, so it is the rule that sand on a graphics card usually follows.",
    flaws="A falling mass splits into stripes, each cell lets a grain topple one way only, and all piles stand at 45°.",
    choose_when="You want to match a game that runs its sand in a shader.",
    demo="sand-stripes",
    traits=(Trait.CAVES_IN,),
    run=run,
)


@routine
def _update_blocks(grid: Grid, sweep: Sweep, offset: int) -> None:
    for span in spans(grid, sweep):
        weight = weights(grid, span, 0, 0)
        upper_row = (span.y + offset) & 1 == 0
        left_corners = EVEN_LANES << ((span.x + span.y) & 1)  # on the ticks when this is an upper row
        able = span.cells & gives_way(grid, span, weight, 0, 1)
        resting = span.cells & ~able
        if upper_row:
            shift(grid, span, able & ~busy(grid, span, 0, 1), 0, 1)
        for side in range(-1, 2, 2):
            toppling = resting & (left_corners if side > 0 else ~left_corners)
            toppling &= gives_way(grid, span, weight, side, 0) & gives_way(grid, span, weight, side, 1)
            able |= toppling
            if upper_row and toppling:
                lucky = coins(sweep, span.x, span.y, 0) | coins(sweep, span.x, span.y, 1)
                shift(grid, span, toppling & lucky & ~busy(grid, span, side, 1), side, 1)
        stir(grid, span, able)  # their block, or their luck, may come next tick
