"""The sweep that moves grains under `repose` and `load`: fall, sink, roll or stop."""

from sim.cells.grid import LIQUID, POWDER, Grid
from sim.cells.marks import moved
from sim.cells.span import kinds, stir, weights
from sim.cells.sweep import BOTTOM_UP, Span, Sweep, coins, spans
from sim.jit.kernel import helper, routine
from sim.jit.lanes import Lanes, choose
from sim.physics.powder.clearance import exposed, gives_way
from sim.physics.powder.slopes import TREADS, Treads
from sim.rules.powder.falling import fall
from sim.rules.powder.rolling import roll
from sim.rules.powder.speed import Pull, accelerated, at_most, paces, pull_at, set_speeds, speeds
from sim.world.record import WorldRecord, table
from sim.world.stage import run_sweep


@routine
def move(world: WorldRecord, least_speed: int) -> None:
    """Moves the grains that have at least a given speed."""
    pull = pull_at(world.tick, world.gravity)
    run_sweep(world, _move_grains, POWDER, BOTTOM_UP, pull, table(world, TREADS), least_speed)


@routine
def _move_grains(grid: Grid, sweep: Sweep, pull: Pull, treads: Treads, least_speed: int) -> None:
    for span in spans(grid, sweep):
        weight, speed = weights(grid, span, 0, 0), speeds(grid, span, 0, 0)
        grains = span.cells & (speed >= least_speed)
        unsupported = grains & gives_way(grid, span, weight, 0, 1)
        landed = grains & ~unsupported
        faster = accelerated(speed, pull)
        pace = paces(faster, pull, coins(sweep, span.x, 0, 0))
        if unsupported:
            fall(grid, sweep, Span(span.x, span.y, unsupported), pull, weight, faster, pace)
        if landed:
            waiting, outer = 0, landed & exposed(grid, span, weight) & ~_in_cloud(grid, span)
            if outer:
                waiting = roll(grid, sweep, Span(span.x, span.y, outer), pace > 0, pull, treads)
            _brake(grid, span, landed, waiting, faster)


@helper
def _in_cloud(grid: Grid, span: Span) -> int:
    """Where a grain in liquid lies on one that is still sinking. It waits, which is far cheaper than rolling."""
    return (speeds(grid, span, 0, 1) > 0) & ((kinds(grid, span, -1, 0) == LIQUID) | (kinds(grid, span, 1, 0) == LIQUID))


@helper
def _brake(grid: Grid, span: Span, landed: int, waiting: int, faster: Lanes) -> None:
    """Slows grains to the speed of what they lie on, except those that are waiting to roll."""
    speed = choose(waiting, faster, at_most(faster, speeds(grid, span, 0, 1)))
    changed = landed & (waiting | (speed != speeds(grid, span, 0, 0)))
    if changed:
        changed &= ~moved(grid, span.x, span.y)
        set_speeds(grid, span, changed, speed)
        stir(grid, span, changed)
