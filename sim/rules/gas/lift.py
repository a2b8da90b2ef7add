"""Gas that rises several rows a tick, as one body.

The sweep runs from the top down, so each row of a cloud moves into the room that the row above has just left. A cell
that is blocked glides sideways, through other gas too, which lets a cloud spread as a sheet and not cell by cell. It
takes a way up if there is one, or else makes room for the gas under it, or else roams along the ceiling until it has
turned round seven times. Gas that is heavier than air does the same upside down.
"""

from typing import NamedTuple

from sim.cells.cell import kind_at, place, properties_at, swap, weight_at
from sim.cells.grid import AIR, GAS, LIQUID, POWDER, REACH_X, REACH_Y, Grid
from sim.cells.marks import has_moved
from sim.cells.span import busy, kinds, remember, shift, weights
from sim.cells.sweep import BOTTOM_UP, TOP_DOWN, Span, Sweep, coins, either_side, spans
from sim.jit.bits import first, last, signed
from sim.jit.kernel import helper, routine
from sim.jit.lanes import Lanes
from sim.model.version import Parameter, Version
from sim.world.record import (
    WorldRecord,
    value,
)
from sim.world.stage import run_sweep, stage

RISE = Parameter(name="rise", about="How fast a cloud rises", default=6, minimum=1, maximum=REACH_Y, unit="rows a tick")

# A cell's memory: the way that it is roaming, and how often it has turned round since it last rose.
_LEFT, _RIGHT, _TURN = 8, 16, 32
_STOPPED = 7 * _TURN

_LONGEST_GLIDE = 16


@stage
def run(world: WorldRecord) -> None:
    if world.gravity:
        rows = int(value(world, RISE))
        run_sweep(world, _lift, GAS, TOP_DOWN, rows)
        if world.has_heavy_gas:
            run_sweep(world, _lift, GAS, BOTTOM_UP, rows)


VERSION = Version(
    id="lift",
    badge="default",
    summary="A cloud rises as one body, slides round obstacles and flattens under a ceiling.",
    why="Gas that climbs a row a tick looks like sand falling upward. This clears a room as fast as smoke does.",
    flaws="A cloud keeps its outline as it rises: it neither billows nor thins out.",
    choose_when="Nearly always.",
    demo="gas-under-a-lid",
    parameters=(RISE,),
    run=run,
)


class _Puff(NamedTuple):
    """One cell of gas."""

    x: int
    y: int
    weight: int
    up: int  # the step in y that it wants to take: 1 for heavy gas


@routine
def _lift(grid: Grid, sweep: Sweep, rows: int) -> None:
    up, air = -sweep.direction, grid.materials[0].weight
    for span in spans(grid, sweep):
        weight = weights(grid, span, 0, 0)
        cells = _bubble(grid, sweep, span, weight) if up < 0 else span.cells
        cells &= (weight <= air) if up < 0 else (weight > air)
        cells = _rise(grid, span, weight, cells, up, rows)
        if cells:
            cells = _near_room(grid, span, weight, cells, up)
        backward = coins(sweep, span.x, span.y, 0) & 1
        while cells:
            lane = last(cells) if backward else first(cells)
            cells &= ~(1 << lane)
            if not has_moved(grid, span.x + lane, span.y):
                _spread(grid, sweep, _Puff(span.x + lane, span.y, weight_at(grid, span.x + lane, span.y), up), rows)


@helper
def _bubble(grid: Grid, sweep: Sweep, span: Span, weight: Lanes) -> int:
    """Lifts cells a row through powder or liquid, and diagonally through liquid. Returns those that stay."""
    cells, side = span.cells, either_side(sweep, span.x, span.y, 1)
    for dx in (0, side, -side):
        going = cells & (kinds(grid, span, dx, -1) == LIQUID)
        if dx:
            going &= kinds(grid, span, dx, 0) == LIQUID
        else:
            going |= cells & (kinds(grid, span, 0, -1) == POWDER)
        if going:
            going &= (weights(grid, span, dx, -1) > weight) & ~busy(grid, span, dx, -1)
            shift(grid, span, going, dx, -1)
            cells &= ~going
    return cells


@helper
def _rise(grid: Grid, span: Span, weight: Lanes, cells: int, up: int, rows: int) -> int:
    """Moves cells straight up, as far as each can go. Returns those that are blocked."""
    going = cells & _room(grid, span, weight, 0, up, up) & ~busy(grid, span, 0, up)
    blocked, dy = cells & ~going, up
    remember(grid, span, going, 0)
    while going:
        onward = 0
        if abs(dy) < rows:
            onward = going & _room(grid, span, weight, 0, dy + up, up) & ~busy(grid, span, 0, dy + up)
        shift(grid, span, going & ~onward, 0, dy)
        going, dy = onward, dy + up
    return blocked


@helper
def _room(grid: Grid, span: Span, weight: Lanes, dx: int, dy: int, up: int) -> int:
    """Where the cell at the offset is air or gas that belongs on the other side of this one."""
    other = weights(grid, span, dx, dy)
    return (kinds(grid, span, dx, dy) <= GAS) & ((other > weight) if up < 0 else (other < weight))


@helper
def _near_room(grid: Grid, span: Span, weight: Lanes, cells: int, up: int) -> int:
    """Leaves out the cells deep inside a cloud, which have nowhere to glide to."""
    found = 0
    for dx in range(-_LONGEST_GLIDE, _LONGEST_GLIDE + 1):
        found |= _room(grid, span, weight, dx, 0, up)
    return cells & found


@helper
def _spread(grid: Grid, sweep: Sweep, puff: _Puff, rows: int) -> None:
    """Glides the way that the cell is heading if it can, and otherwise the other way."""
    x, y, _, up = puff
    memory = signed(grid.state[place(grid, x, y)]) & ~GAS
    side = -1 if memory & _LEFT else 1 if memory & _RIGHT else either_side(sweep, x, y, 2)
    pressed = sweep.top <= y - up < sweep.bottom and _is_like(grid, puff, x, y - up) and not has_moved(grid, x, y - up)
    for turns in range(2):
        to_x, to_y = _glide(grid, puff, side, rows)
        if to_x != x:
            eager = to_y != y or pressed or (memory >= _STOPPED and _sees_way_up(grid, puff, side))
            if eager or memory < _STOPPED:
                turned = 0 if eager else (memory & -_TURN) + turns * _TURN
                grid.state[place(grid, x, y)] = GAS | turned | (_LEFT if side < 0 else _RIGHT)
                swap(grid, x, y, to_x, to_y)
                return
        side = -side


@helper
def _glide(grid: Grid, puff: _Puff, side: int, rows: int) -> tuple[int, int]:
    """Where the cell ends if it goes its flow distance to one side, and up wherever it can.

    If gas fills all of that way, it goes on to the first free place.
    """
    x, y, _, up = puff
    end = x, y
    distance = properties_at(grid, x, y).flow_distance
    for step in range(_LONGEST_GLIDE if distance else 0):
        if step >= distance and end[0] != puff.x:
            break
        x += side
        if _is_free(grid, puff, x, y):
            while abs(y - puff.y) < rows and _is_free(grid, puff, x, y + up):
                y += up
            if y != puff.y or not _is_like(grid, puff, x, y - up):  # that gas is about to fill the place itself
                end = x, y
        elif kind_at(grid, x, y) != GAS:
            break
    return end


@helper
def _sees_way_up(grid: Grid, puff: _Puff, side: int) -> bool:
    for distance in range(1, REACH_X + 1):
        x = puff.x + side * distance
        if _is_free(grid, puff, x, puff.y):
            if _is_free(grid, puff, x, puff.y + puff.up):
                return True
        elif kind_at(grid, x, puff.y) != GAS:
            break
    return False


@helper
def _is_free(grid: Grid, puff: _Puff, x: int, y: int) -> bool:
    kind = kind_at(grid, x, y)
    yields = kind <= GAS and (puff.weight - weight_at(grid, x, y)) * puff.up > 0
    return yields and (kind == AIR or not has_moved(grid, x, y))


@helper
def _is_like(grid: Grid, puff: _Puff, x: int, y: int) -> bool:
    return kind_at(grid, x, y) == GAS and weight_at(grid, x, y) == puff.weight
