"""Grains with nothing under them: they fall through air and gas, and sink through liquid."""

from sim.cells.cell import material_at
from sim.cells.grid import LIQUID, POWDER, REACH_Y, Grid
from sim.cells.span import busy, kinds, materials, shift, stir
from sim.cells.sweep import Span, Sweep, coins
from sim.jit.bits import first
from sim.jit.kernel import helper
from sim.jit.lanes import Lanes, choose
from sim.physics.powder.clearance import free
from sim.rules.powder.speed import LOOSE, ONE_CELL, STEPS_A_CELL, Pull, at_most, noise, set_speeds, sinking_rate

_JOSTLING_SPEED = LOOSE + 2
_SINK_DRAW, _JOSTLE_DRAW, _PUSH_DRAW = range(1, 4)


@helper
def fall(grid: Grid, sweep: Sweep, span: Span, pull: Pull, weight: Lanes, speed: Lanes, pace: Lanes) -> None:
    """Drops each grain by its pace. One that meets something first is slowed to the pace that it made."""
    wet = span.cells & (kinds(grid, span, 0, 1) == LIQUID)
    going = span.cells & ~wet & (pace > 0)
    if wet:
        going |= _sinking(grid, sweep, span, pull, wet)
        speed = choose(wet, LOOSE, speed)
    going &= ~busy(grid, span, 0, 1)
    staying, jostled = span.cells & ~going, wet | (speed >= _JOSTLING_SPEED)
    set_speeds(grid, span, staying, at_most(speed, LOOSE + STEPS_A_CELL))
    stir(grid, span, staying)
    for dy in range(1, REACH_Y + 1):
        onward = going & ~wet & (pace > dy)
        if onward:
            onward &= free(grid, span, weight, 0, dy + 1) & (kinds(grid, span, 0, dy + 1) != LIQUID)
        arriving, going = going & ~onward, onward
        if arriving:
            set_speeds(grid, span, arriving, at_most(speed, LOOSE + (dy + 1) * STEPS_A_CELL))
            shift(grid, span, arriving, 0, dy)
            _jostle(grid, sweep, Span(span.x, span.y + dy, arriving & jostled), weight)
        if not going:
            break


@helper
def _sinking(grid: Grid, sweep: Sweep, span: Span, pull: Pull, grains: int) -> int:
    """Those that go down a cell into liquid this tick, by a chance that is their terminal rate."""
    powders, liquids = materials(grid, span, 0, 0), materials(grid, span, 0, 1)
    luck, going = noise(pull, coins(sweep, span.x, span.y, _SINK_DRAW)), 0
    while grains:
        x = span.x + first(grains)
        powder, liquid = material_at(grid, x, span.y), material_at(grid, x, span.y + 1)
        alike = grains & (powders == powder) & (liquids == liquid)
        going |= alike & (luck < min(sinking_rate(grid, pull, powder, liquid), ONE_CELL))
        grains &= ~alike
    return going


@helper
def _jostle(grid: Grid, sweep: Sweep, span: Span, weight: Lanes) -> None:
    """Now and then pushes a grain away from the one beside it, so that a stream frays and a lone grain falls true."""
    luck = coins(sweep, span.x, span.y, _JOSTLE_DRAW)
    if luck & 12 == 0:
        side = (luck & 2) - 1
        pushed = span.cells & (kinds(grid, span, -side, 0) == POWDER) & free(grid, span, weight, side, 0)
        shift(grid, span, pushed & coins(sweep, span.x, span.y, _PUSH_DRAW), side, 0)
