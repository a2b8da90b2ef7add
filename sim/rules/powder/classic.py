"""The falling-sand rule that most games use: down if possible, otherwise diagonally down."""

from sim.cells.grid import POWDER, Grid
from sim.cells.span import kinds, shift, weights
from sim.cells.sweep import BOTTOM_UP, Span, Sweep, coins, either_side, spans
from sim.jit.kernel import helper, routine
from sim.jit.lanes import Lanes
from sim.model.version import Trait, Version
from sim.physics.powder.clearance import exposed, free, gives_way
from sim.world.record import WorldRecord
from sim.world.stage import run_sweep, stage

_CREEP_LOAD = 3


@stage
def run(world: WorldRecord) -> None:
    if world.gravity:
        run_sweep(world, _move_grains, POWDER, BOTTOM_UP)


VERSION = Version(
    id="classic",
    badge="superseded",
    summary="Falls a cell a tick, slides diagonally, and creeps sideways under load.",
    why="It is the rule that most falling-sand games use, and the cheapest.",
    flaws="Every powder piles at 45°, and falls at one speed whatever the strength of gravity.",
    choose_when="You want to match a game that uses the usual rule, or need the most speed.",
    demo="hourglass",
    traits=(Trait.CAVES_IN,),
    run=run,
)


@routine
def _move_grains(grid: Grid, sweep: Sweep) -> None:
    for span in spans(grid, sweep):
        weight = weights(grid, span, 0, 0)
        falling = span.cells & free(grid, span, weight, 0, 1)
        shift(grid, span, falling, 0, 1)
        resting = span.cells & ~falling
        if resting & exposed(grid, span, weight):
            resting = _step_aside(grid, sweep, span, weight, resting, 1)
            _step_aside(grid, sweep, span, weight, resting & _loaded(grid, span, weight), 0)


@helper
def _step_aside(grid: Grid, sweep: Sweep, span: Span, weight: Lanes, grains: int, dy: int) -> int:
    """Moves each grain to a free side, chosen at random if both are. Returns those that stay."""
    side, trying = either_side(sweep, span.x, span.y, dy), coins(sweep, span.x, span.y, 2 + dy)
    for _ in range(3 if grains else 0):
        # The cell beside must give way too, or grains would slip through a diagonal wall.
        going = grains & trying & gives_way(grid, span, weight, side, 0) & free(grid, span, weight, side, dy)
        if dy == 0:
            going &= kinds(grid, span, side, -1) != POWDER  # or two grains could trade a hole for ever
        shift(grid, span, going, side, dy)
        grains, side, trying = grains & ~going, -side, -1
    return grains


@helper
def _loaded(grid: Grid, span: Span, weight: Lanes) -> int:
    """The grains that stand on something and carry enough others to be squeezed out."""
    grains = ~gives_way(grid, span, weight, 0, 1)
    for height in range(1, _CREEP_LOAD + 1):
        grains &= kinds(grid, span, 0, -height) == POWDER
    return grains
