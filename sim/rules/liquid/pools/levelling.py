"""Levelling a pool: a priority flood of the air below its surface, fed by one of the liquid above.

It pauses for a tick at each sill that it uncovers. Outside air holds up a column of any height, but only one that
stands in a pool, so a siphon's open leg falls out.
"""

from sim.cells.cell import kind_at, swap, weight_at
from sim.cells.grid import LIQUID, Box, Grid, inside
from sim.cells.marks import has_moved
from sim.cells.runs import RunTable
from sim.jit.bits import signed
from sim.jit.kernel import helper, routine
from sim.physics.liquid.standing import is_falling, is_frozen, is_standing, set_falling
from sim.rules.liquid.pools.falling import Roofs
from sim.rules.liquid.pools.front import (
    BESIDE,
    FILLING,
    FRESH,
    LAST,
    Front,
    Spot,
    best,
    clear,
    drop,
    is_brink,
    is_crowded,
    new_fronts,
    offer,
)
from sim.rules.liquid.pools.parts import POOLS, find_parts
from sim.rules.liquid.pools.shores import ON_TOP, Shores, find_shores
from sim.world.record import WorldRecord, arena_of, grid_of, window_of

_NOWHERE = -1 << 20

# Liquid runs down low steps without falling, or it would dam itself on every slope. The limit keeps it in sight there.
_STEP = 2
_DESCENT = 2  # rows a tick


@routine
def level(world: WorldRecord, pockets: RunTable, roofs: Roofs, mirrored: bool) -> None:
    grid, arena, box = grid_of(world), arena_of(world), window_of(world)
    if pockets.rows[-1] or world.open_left or world.open_right or world.open_top or world.open_bottom:
        shores = find_shores(arena, grid, box, find_parts(world, POOLS), pockets, roofs, mirrored)
        # A front that outgrows this goes on in the next tick.
        air, liquid = new_fronts(arena, 2 * len(shores.pair) + 16 * (grid.width + grid.height))
        _level_pairs(grid, box, shores, air, liquid, mirrored)


@routine
def _level_pairs(grid: Grid, box: Box, shores: Shores, air: Front, liquid: Front, mirrored: bool) -> None:
    for nth in range(len(shores.pair)):
        place = shores.place[nth]
        start, stop, y, side = signed(place[0]), signed(place[1]), signed(place[2]), signed(place[3])
        if side == ON_TOP:
            _seed_surface(grid, box, air, liquid, start, stop, y, mirrored)
        else:
            _seed_end(grid, box, air, liquid, start, stop, y, side)
        if nth + 1 == len(shores.pair) or shores.pair[nth + 1] != shores.pair[nth]:
            _pour(grid, box, air, liquid)
            clear(air)
            clear(liquid)


@helper
def _seed_surface(
    grid: Grid, box: Box, air: Front, liquid: Front, start: int, stop: int, y: int, mirrored: bool
) -> None:
    """A surface rises from its middle, and drains from the place furthest from any drop."""
    middle = (start + stop - mirrored) >> 1
    leaks_left = _find_drop(grid, box, start - 1, y, -1) != _NOWHERE
    leaks_right = _find_drop(grid, box, stop, y, 1) != _NOWHERE
    furthest = middle if leaks_left == leaks_right else stop - 1 if leaks_left else start
    offer(grid, box, liquid, furthest, y, signed(0), signed(FRESH))
    for side in range(-1, 2, 2):
        offer(grid, box, air, _past_stream(grid, box, middle, y - 1, side), y - 1, side, signed(FRESH))


@helper
def _seed_end(grid: Grid, box: Box, air: Front, liquid: Front, start: int, stop: int, y: int, side: int) -> None:
    """Each front also looks along the whole row for a brink: the last layer on a ledge or under one leaves so."""
    end = start if side < 0 else stop - 1
    if not is_standing(grid, end, y):
        return  # another pocket has had it
    far = _find_drop(grid, box, end + side, y, side)
    offer(grid, box, air, _past_stream(grid, box, end + side, y, side), y, side, signed(BESIDE))
    offer(grid, box, liquid, end, y, side, signed(BESIDE if far == _NOWHERE else LAST))
    if far != _NOWHERE:
        offer(grid, box, air, far, y, side, signed(BESIDE))
    while start <= end < stop and is_standing(grid, end, y) and kind_at(grid, end, y - 1) > LIQUID:
        end -= side
    if start <= end < stop and is_brink(grid, liquid.down, end, y):
        offer(grid, box, liquid, end, y, side, signed(LAST))


@helper
def _past_stream(grid: Grid, box: Box, x: int, y: int, side: int) -> int:
    """The first cell that is not falling. What was spilt in this tick is not passed, so a row spills one cell."""
    while box[0] <= x < box[2] and is_falling(grid, x, y) and not has_moved(grid, x, y):
        x += side
    return x


@routine
def _find_drop(grid: Grid, box: Box, x: int, y: int, side: int) -> int:
    while True:
        x = _past_stream(grid, box, x, y, side)
        if kind_at(grid, x, y) >= LIQUID or is_frozen(grid, box, x, y):
            return _NOWHERE
        if is_brink(grid, signed(FILLING), x, y):
            return x
        x += side


@helper
def _pour(grid: Grid, box: Box, air: Front, liquid: Front) -> None:
    """Moves the highest liquid to the lowest air for as long as that is lower, and the pool is surely in one piece."""
    last_row, lowest = grid.height, best(grid, air).y + _DESCENT
    while not (is_crowded(air) or is_crowded(liquid)):
        hole, top = best(grid, air), best(grid, liquid)
        if hole.depth + top.depth <= 0 or top.y > last_row:
            return
        if weight_at(grid, hole.x, hole.y) >= weight_at(grid, top.x, top.y):
            drop(air)
            continue
        foot = _foot_of_step(grid, hole, min(lowest, box[3] - 1))
        if foot > hole.y:
            drop(air)
            offer(grid, box, air, hole.x, foot, hole.side, signed(BESIDE))
            continue
        if top.depth & 1 or _is_sill(grid, top.x, top.y):
            last_row = top.y
        _move(grid, top, hole)
        _advance(grid, box, air, hole)
        _advance(grid, box, liquid, top)


@helper
def _foot_of_step(grid: Grid, hole: Spot, lowest: int) -> int:
    """The row where liquid lands if the hole is at the top of a low step, or else the hole's own."""
    y = hole.y
    while y < min(hole.y + _STEP, lowest) and kind_at(grid, hole.x, y + 1) < LIQUID:
        y += 1
    return hole.y if is_brink(grid, signed(FILLING), hole.x, y) else y


@helper
def _is_sill(grid: Grid, x: int, y: int) -> bool:
    """Whether the floor that starts beside the cell beneath this one has liquid at its far end too."""
    if not is_standing(grid, x, y + 1):
        return False
    far = x + 1
    while far < grid.width and kind_at(grid, far, y + 1) > LIQUID and kind_at(grid, far, y) <= LIQUID:
        far += 1
    return far > x + 1 and kind_at(grid, far, y) <= LIQUID and is_standing(grid, far, y + 1)


@helper
def _move(grid: Grid, top: Spot, hole: Spot) -> None:
    spills = hole.depth & 1 != 0
    if spills and hole.side:
        # What goes over a brink is the liquid that lies at that height, and not the lightest.
        x = hole.x - hole.side
        while inside(grid, x, hole.y) and (kind_at(grid, x, hole.y) < LIQUID or is_falling(grid, x, hole.y)):
            x -= hole.side
        if is_standing(grid, x, hole.y) and weight_at(grid, x, hole.y) > weight_at(grid, top.x, top.y):
            swap(grid, top.x, top.y, x, hole.y)
    swap(grid, top.x, top.y, hole.x, hole.y)
    set_falling(grid, hole.x, hole.y, spills)


@routine
def _advance(grid: Grid, box: Box, front: Front, taken: Spot) -> None:
    x, y, _, depth = taken
    if depth & 1:
        return
    for side in range(-1, 2, 2):
        beside = _past_stream(grid, box, x + side, y, side) if front.down == FILLING else x + side
        offer(grid, box, front, beside, y, side, signed(BESIDE))
    offer(grid, box, front, x, y - front.down, signed(0), signed(FRESH))
