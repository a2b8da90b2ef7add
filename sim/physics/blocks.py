"""The flow in 2×2 blocks that liquid `margolus` and gas `margolus` share, on the tiling of powder `margolus`.

A cell in a block's upper row falls, or slides to the opposite corner. In either row, one that has landed sets off
sideways into anything lighter, and keeps going, through its own fluid too, until it falls or meets a third wall. One
that its own fluid steps onto stands still and forgets its walls. Gas that rises follows the same rule upside down.

`resources/blocks.glsl` and `blocks_marks.frag` are this rule again, for the graphics card.
"""

from sim.cells.cell import material_at, properties_at
from sim.cells.grid import FIRE, GAS, LIQUID, POWDER, Grid
from sim.cells.span import busy, kinds, materials, memories, remember, shift, stir, weights
from sim.cells.sweep import Span, Sweep, coins, spans
from sim.jit.bits import first, shifted
from sim.jit.kernel import helper, routine
from sim.jit.lanes import EVEN_LANES, Lanes
from sim.world.record import WorldRecord
from sim.world.stage import run_sweep

SINKING, RISING = 1, -1
"""The direction of the sweep, which is also the way that its cells fall."""

# A cell's memory: its heading and the walls that it has met, or that it is falling. With none, it is standing.
LEFT, RIGHT, TURN, FALLING = 8, 16, 32, 128
STOPPED = 3 * TURN

FULL_PACE = 4
"""The `flow_distance` from which a cell takes every step. Below it, that many steps in four are taken."""


@helper
def flow(world: WorldRecord, kind: int, down: int) -> None:
    """Marking has a sweep of its own, so that the count of active cells does not depend on the order of the blocks."""
    run_sweep(world, _mark_able, kind, down)
    run_sweep(world, _update_blocks, kind, down, world.tick & 1)


@routine
def _mark_able(grid: Grid, sweep: Sweep) -> None:
    """Keeps awake every cell that either tiling lets do anything."""
    down = sweep.direction
    for span in spans(grid, sweep):
        weight, memory = weights(grid, span, 0, 0), memories(grid, span)
        left_corners = EVEN_LANES << ((span.x + span.y + (down < 0)) & 1)  # on the ticks when this is an upper row
        able = (memory >= FALLING) | _sinks_into(grid, sweep, span, weight, 0)
        walking = (memory & (LEFT | RIGHT)) != 0
        for side in range(-1, 2, 2):
            able |= (left_corners if side > 0 else ~left_corners) & _slides(grid, sweep, span, weight, side)
            walking |= (memory == 0) & _passes(grid, sweep, span, weight, side)
        cells = _movers(grid, sweep, span, weight)
        walking = _paced(grid, span, cells & ~able & walking & (memory < STOPPED), -1, -1)
        stir(grid, span, cells & able | walking)


@routine
def _update_blocks(grid: Grid, any_sweep: Sweep, offset: int) -> None:
    strips, leads, dice, kind, down, left, top, right, bottom = any_sweep
    sweep = Sweep(strips, leads, dice & ~1 | offset, kind, down, left, top, right, bottom)  # no span cuts a block
    for span in spans(grid, sweep):
        weight = weights(grid, span, 0, 0)
        cells = _movers(grid, sweep, span, weight)
        if (span.y + offset + (down < 0)) & 1 == 0:
            cells = _fall(grid, sweep, span, weight, cells)
        else:
            _press(grid, sweep, span, weight, cells)
        if cells:
            _walk(grid, sweep, span, weight, cells)


@helper
def _fall(grid: Grid, sweep: Sweep, span: Span, weight: Lanes, cells: int) -> int:
    """Moves an upper row down or diagonally. Returns the cells that stand on something."""
    down = sweep.direction
    sinking = cells & _sinks_into(grid, sweep, span, weight, 0)
    cells &= ~sinking & ~_is_falling(grid, sweep, span, 0, down)
    _drop(grid, sweep, span, sinking, 0)
    for side in range(-1, 2, 2):
        sliding = cells & (EVEN_LANES if side > 0 else ~EVEN_LANES) & _slides(grid, sweep, span, weight, side)
        cells &= ~_drop(grid, sweep, span, sliding, side)
    remember(grid, span, cells & (memories(grid, span) >= FALLING), 0)
    return cells


@helper
def _drop(grid: Grid, sweep: Sweep, span: Span, cells: int, dx: int) -> int:
    """Returns those that go. Fluid of the same kind that they push aside starts afresh."""
    if cells:
        cells &= ~busy(grid, span, dx, sweep.direction)
        remember(grid, span, cells, FALLING)
        shift(grid, span, cells, dx, sweep.direction)
        remember(grid, span, cells & (kinds(grid, span, 0, 0) == sweep.kind), 0)
    return cells


@helper
def _press(grid: Grid, sweep: Sweep, span: Span, weight: Lanes, cells: int) -> None:
    """Only a cell that has just arrived presses. One that lay there could keep the row below going for ever."""
    memory, up = memories(grid, span), -sweep.direction
    cells &= (memory != 0) & (memory < FALLING)
    if cells:
        cells &= _is_alike(grid, sweep, span, weight, 0, up) & busy(grid, span, 0, up)
        remember(grid, span, cells, 0)
        stir(grid, span, cells)


@helper
def _walk(grid: Grid, sweep: Sweep, span: Span, weight: Lanes, cells: int) -> None:
    """Swaps the two cells of a block's row if either steps toward the other, and turns those that face a wall."""
    memory, going, blocked = memories(grid, span), 0, 0
    for side in range(-1, 2, 2):
        facing = cells & (memory < STOPPED) & (EVEN_LANES if side > 0 else ~EVEN_LANES)
        heading = facing & ((memory & (RIGHT if side > 0 else LEFT)) != 0)
        clear, alike = _passes(grid, sweep, span, weight, side), _is_alike(grid, sweep, span, weight, side, 0)
        stepping = clear & (heading | facing & (memory == 0))
        stepping |= alike & heading & ~_is_falling(grid, sweep, span, side, 0)
        going |= stepping & ~busy(grid, span, side, 0) if stepping else 0
        blocked |= heading & ~clear & ~alike
    if going | blocked:
        going = _paced(grid, span, going, coins(sweep, span.x, span.y, 0), coins(sweep, span.x, span.y, 1))
        blocked = _paced(grid, span, blocked, -1, -1)
        for side in range(-1, 2, 2):
            facing = EVEN_LANES if side > 0 else ~EVEN_LANES
            remember(grid, span, facing & going & (memory == 0), RIGHT if side > 0 else LEFT)
            remember(grid, span, facing & blocked, ((memory & STOPPED) + TURN) | (LEFT if side > 0 else RIGHT))
        shift(grid, span, (going | shifted(going, -1)) & EVEN_LANES, 1, 0)


@helper
def _paced(grid: Grid, span: Span, cells: int, coin: int, other_coin: int) -> int:
    """Those whose material flows fast enough to step, given two coins for each."""
    stepping = 0
    while cells:
        x = span.x + first(cells)
        group = cells & (materials(grid, span, 0, 0) == material_at(grid, x, span.y))
        pace = min(properties_at(grid, x, span.y).flow_distance, FULL_PACE)
        stepping |= group & (0, coin & other_coin, coin, coin | other_coin, -1)[pace]
        cells &= ~group
    return stepping


@helper
def _movers(grid: Grid, sweep: Sweep, span: Span, weight: Lanes) -> int:
    """What is heavier than air sinks, and the rest rises."""
    heavy = weight > grid.materials[0].weight
    return span.cells & (heavy if sweep.direction == SINKING else ~heavy)


@helper
def _sinks_into(grid: Grid, sweep: Sweep, span: Span, weight: Lanes, dx: int) -> int:
    if sweep.direction == SINKING:
        return weights(grid, span, dx, 1) < weight
    kind = kinds(grid, span, dx, -1)
    return (weights(grid, span, dx, -1) > weight) & (kind < POWDER) & (kind != FIRE)


@helper
def _passes(grid: Grid, sweep: Sweep, span: Span, weight: Lanes, dx: int) -> int:
    if sweep.direction == SINKING:
        return (weights(grid, span, dx, 0) < weight) & (kinds(grid, span, dx, 0) <= LIQUID)
    return (weights(grid, span, dx, 0) > weight) & (kinds(grid, span, dx, 0) <= GAS)


@helper
def _slides(grid: Grid, sweep: Sweep, span: Span, weight: Lanes, dx: int) -> int:
    """The way to the opposite corner leads through the cell beside, or through fluid below."""
    way = _passes(grid, sweep, span, weight, dx) | (kinds(grid, span, 0, sweep.direction) == sweep.kind)
    return way & _sinks_into(grid, sweep, span, weight, dx)


@helper
def _is_alike(grid: Grid, sweep: Sweep, span: Span, weight: Lanes, dx: int, dy: int) -> int:
    return (weights(grid, span, dx, dy) == weight) & (kinds(grid, span, dx, dy) == sweep.kind)


@helper
def _is_falling(grid: Grid, sweep: Sweep, span: Span, dx: int, dy: int) -> int:
    memory = memories(grid, Span(span.x + dx, span.y + dy, 0))
    return (memory >= FALLING) & (kinds(grid, span, dx, dy) == sweep.kind)
