"""The whole-cell flow that liquid `swap` and gas `swap` share: down, diagonally down, then sideways.

A sweep from the bottom up sinks cells through lighter ones. A sweep from the top down is the same rule upside down.

A cell remembers its heading and stops after turning round twice, which lets a pool rest. It starts again when more of
its kind lies on it, or when it sees a drop within `REACH_X`.
"""

from sim.cells.cell import material_at, properties_at
from sim.cells.grid import FIRE, GAS, LIQUID, POWDER, REACH_X, Grid
from sim.cells.marks import moved
from sim.cells.span import busy, kinds, materials, memories, remember, shift, stir, weights
from sim.cells.sweep import BOTTOM_UP, Span, Sweep, coins, either_side, spans
from sim.jit.bits import first
from sim.jit.kernel import helper, routine
from sim.jit.lanes import Lanes

# A cell's memory: the way that it is heading, and how often it has turned round since it last fell.
_LEFT, _RIGHT, _TURN = 8, 16, 32
_HEADING = _LEFT | _RIGHT
_STOPPED = 2 * _TURN


@routine
def flow(grid: Grid, sweep: Sweep) -> None:
    down, air = -sweep.direction, grid.materials[0].weight
    for span in spans(grid, sweep):
        weight = weights(grid, span, 0, 0)
        cells = span.cells & (weight > air) if down > 0 else span.cells
        falling = cells & _sinks_into(grid, sweep, span, weight, 0) & ~busy(grid, span, 0, down)
        if falling:
            remember(grid, span, falling, memories(grid, span) & _HEADING)
            shift(grid, span, falling, 0, down)
        cells &= ~falling & (_passes(grid, sweep, span, weight, -1) | _passes(grid, sweep, span, weight, 1))
        if cells:
            cells = _slide(grid, sweep, span, weight, cells)
        if cells:
            _spread(grid, sweep, span, cells)


@helper
def _sinks_into(grid: Grid, sweep: Sweep, span: Span, weight: Lanes, dx: int) -> int:
    """Where the cell can trade places with the one in the row that it falls, or rises, toward."""
    if sweep.direction == BOTTOM_UP:
        return weights(grid, span, dx, 1) < weight
    kind = kinds(grid, span, dx, -1)
    return (weights(grid, span, dx, -1) > weight) & (kind < POWDER) & (kind != FIRE)


@helper
def _passes(grid: Grid, sweep: Sweep, span: Span, weight: Lanes, dx: int) -> int:
    """Where the cell can move sideways through the one at `dx`."""
    if sweep.direction == BOTTOM_UP:
        return (weights(grid, span, dx, 0) < weight) & (kinds(grid, span, dx, 0) <= LIQUID)
    return (weights(grid, span, dx, 0) > weight) & (kinds(grid, span, dx, 0) <= GAS)


@helper
def _heading(side: int) -> int:
    return _LEFT if side < 0 else _RIGHT


@helper
def _slide(grid: Grid, sweep: Sweep, span: Span, weight: Lanes, cells: int) -> int:
    """Moves cells diagonally, to a side chosen at random if both are free. Returns those that stay."""
    down, side, trying = -sweep.direction, either_side(sweep, span.x, span.y, 0), coins(sweep, span.x, span.y, 1)
    for _ in range(3):
        going = cells & trying & _sinks_into(grid, sweep, span, weight, side)
        if going:
            going &= _passes(grid, sweep, span, weight, side) & ~busy(grid, span, side, down)
            remember(grid, span, going, _heading(side))
            shift(grid, span, going, side, down)
        cells, side, trying = cells & ~going, -side, -1
    return cells


@helper
def _spread(grid: Grid, sweep: Sweep, span: Span, cells: int) -> None:
    """Moves cells sideways, one material at a time."""
    material = materials(grid, span, 0, 0)
    while cells:
        x = span.x + first(cells)
        properties = properties_at(grid, x, span.y)
        group = cells & (material == material_at(grid, x, span.y))
        if properties.flow_distance:
            side = either_side(sweep, span.x, span.y, 2)
            _steer(grid, sweep, span, properties.weight, group, side)
            for _ in range(2):
                _run(grid, sweep, span, properties.weight, group, side, properties.flow_distance)
                side = -side
        cells &= ~group & ~moved(grid, span.x, span.y)


@helper
def _steer(grid: Grid, sweep: Sweep, span: Span, weight: int, cells: int, side: int) -> None:
    """Gives a heading to cells that have none, and restarts stopped ones that have somewhere to go."""
    trying = coins(sweep, span.x, span.y, 3)
    for _ in range(3):
        memory = memories(grid, span)
        aimless, stopped = (memory & _HEADING) == 0, memory >= _STOPPED
        able = cells & trying & (aimless | stopped)
        if able:
            able &= _passes(grid, sweep, span, weight, side)
            if able & stopped:
                able &= (
                    ~stopped
                    | _pressed(grid, sweep, span, weight)
                    | _sees_drop(grid, sweep, span, weight, able & stopped, side)
                )
            remember(grid, span, able, _heading(side))
            stir(grid, span, able)
        side, trying = -side, -1


@helper
def _run(grid: Grid, sweep: Sweep, span: Span, weight: int, cells: int, side: int, distance: int) -> None:
    """Moves the cells that head to `side` as far as they can go, or to a drop, and turns those that are blocked."""
    memory = memories(grid, span)
    cells &= ((memory & _heading(side)) != 0) & (memory < _STOPPED) & ~moved(grid, span.x, span.y)
    if not cells:
        return
    going = cells & _passes(grid, sweep, span, weight, side) & ~busy(grid, span, side, 0)
    blocked, dx = cells & ~going, side
    while going:
        onward = 0
        if abs(dx) < distance:
            onward = going & _passes(grid, sweep, span, weight, dx + side) & ~busy(grid, span, dx + side, 0)
            onward &= ~_sinks_into(grid, sweep, span, weight, dx)
        shift(grid, span, going & ~onward, dx, 0)
        going, dx = onward, dx + side
    if blocked:
        blocked &= ~_passes(grid, sweep, span, weight, side) & _passes(grid, sweep, span, weight, -side)
        remember(grid, span, blocked, ((memory & _TURN) + _TURN) | _heading(-side))
        stir(grid, span, blocked)


@helper
def _pressed(grid: Grid, sweep: Sweep, span: Span, weight: int) -> int:
    """Where more of the same lies on the cell, and would fall into its place."""
    return (weights(grid, span, 0, sweep.direction) == weight) & (kinds(grid, span, 0, sweep.direction) == sweep.kind)


@helper
def _sees_drop(grid: Grid, sweep: Sweep, span: Span, weight: int, cells: int, side: int) -> int:
    found = 0
    for distance in range(1, REACH_X + 1):
        cells &= _passes(grid, sweep, span, weight, side * distance)
        if not cells:
            break
        found |= cells & _sinks_into(grid, sweep, span, weight, side * distance)
    return found
