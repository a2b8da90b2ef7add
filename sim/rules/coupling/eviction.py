"""Moves liquid and powder out of bodies, by swapping whole cells with free ones, so that none can be lost.

The search spreads from side to side of cells through matter of the same kind, and so never crosses a wall. It usually
ends in the wake of the body, or on the surface beside it. What finds no place stays under the body until there is one.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.cells.cell import exchange, kind_at
from sim.cells.grid import AIR, GAS, LIQUID, POWDER, RESTLESS, STATIC, Grid, index, within
from sim.cells.marks import mark_cell
from sim.jit.arrays import Array2D
from sim.jit.bits import scramble, signed
from sim.jit.kernel import helper, kernel
from sim.physics.liquid.currents import scope_of, throw
from sim.physics.liquid.drops import LiquidScope
from sim.physics.walls import Walls, is_walled, raise_wall
from sim.rules.coupling.body_walls import intrudes
from sim.rules.coupling.hull import Hull, Hulls, HullTable, SpriteMasks, covers, in_hold
from sim.world.turn import Turn
from sim.world.world import World

_MOST_AT_ONCE = 16_384  # intruders of one kind in one body; the rest wait for the next tick
_LONGEST_SEARCH = 8 * _MOST_AT_ONCE
_CLIMB, _CLIMB_EACH = 4_096, 8  # how many cells a search may go on for once it has given up on the neighbourhood
_SPLASH_SPEED = 1.0  # cells a tick
_SPLASH_SHARE = 0.6  # of a body's speed, at most

Cells = Array2D[np.int32]
"""Rows of x and y."""

Flags = NDArray[np.uint8]
"""A bit for each cell of the grid. All are clear between searches."""


class Search(NamedTuple):
    intruders: Cells
    found: Cells
    pending: NDArray[np.int32]  # positions in `found`
    listed: Flags
    seen: Flags


class Job(NamedTuple):
    """One body, and one kind of matter to be moved out of it."""

    hull: Hull
    masks: SpriteMasks
    kind: int
    walls: Walls


class Evictor:
    def __init__(self, world: World) -> None:
        intruders, found = (np.zeros((size + 4, 2), np.int32) for size in (_MOST_AT_ONCE, _LONGEST_SEARCH))
        listed, seen = np.zeros((2, world.cells.grid.state.size // 8), np.uint8)
        self._search = Search(intruders, found, np.zeros(len(found), np.int32), listed, seen)

    def evict(self, turn: Turn, table: HullTable, walls: Walls) -> None:
        scope = scope_of(turn)  # it may add a layer, which replaces the grid
        _evict(turn.grid, scope, table.hulls, table.masks, walls, self._search)


@kernel
def _evict(grid: Grid, scope: LiquidScope, hulls: Hulls, masks: SpriteMasks, walls: Walls, search: Search) -> None:
    """Grains go first, since they may trade places with liquid."""
    for hull in hulls:
        for kind in (POWDER, LIQUID, GAS):
            if hull.intruders and (kind != GAS or hull.unified):
                _clear_out(grid, scope, Job(hull, masks, kind, walls), search)


@helper
def _clear_out(grid: Grid, scope: LiquidScope, job: Job, search: Search) -> None:
    """Only matter that finds no other way goes through bodies."""
    hull = job.hull
    for y in range(max(hull.top, scope.top), min(hull.bottom, scope.bottom)):
        for x in range(max(hull.left, scope.left), min(hull.right, scope.right)):
            if not _flagged(grid, search.listed, x, y) and _must_go(grid, scope, job, x, y):
                left = _list_intruders(grid, scope, job, search, x, y)
                for attempt in range(1 if job.kind == GAS else 2):
                    left = _rehouse(grid, scope, job, search, left, attempt == 1)
                _seal(grid, job, search.intruders[: left if job.kind != POWDER else 0])
    for y in range(hull.top, hull.bottom):
        for at in range(index(grid, hull.left, y) >> 3, (index(grid, hull.right, y) >> 3) + 1):
            search.listed[at] = 0


@helper
def _list_intruders(grid: Grid, scope: LiquidScope, job: Job, search: Search, x: int, y: int) -> int:
    """Those on the same side of any wall as one of them, since a wall may have been painted through the body."""
    hull, total, done, reached = job.hull, 0, 0, _visit(grid, search.listed, search.found, signed(0), x, y)
    while done < reached:
        x, y, done = signed(search.found[done, 0]), signed(search.found[done, 1]), done + 1
        if total < _MOST_AT_ONCE and _must_go(grid, scope, job, x, y):
            search.intruders[total, 0], search.intruders[total, 1], total = x, y, total + 1
        for to_x, to_y in ((x, y + 1), (x - 1, y), (x + 1, y), (x, y - 1)):
            boxed = hull.left <= to_x < hull.right and hull.top <= to_y < hull.bottom
            new = boxed and reached < _LONGEST_SEARCH and not _flagged(grid, search.listed, to_x, to_y)
            if new and (kind_at(grid, to_x, to_y) != STATIC or is_walled(grid, to_x, to_y)):
                reached = _visit(grid, search.listed, search.found, reached, to_x, to_y)
    return total


@helper
def _rehouse(grid: Grid, scope: LiquidScope, job: Job, search: Search, left: int, through_bodies: bool) -> int:
    """Moves out the first `left` intruders, and returns how many stay.

    It searches the neighbourhood breadth first, and then climbs, which finds the surface of a deep lake far sooner.
    Liquid is laid one cell deep if there is room, because a heap beside a float would lift it.
    """
    hull, head, tail, reached = job.hull, 0, left, left
    nearby = left + 4 * (hull.right - hull.left) * (hull.bottom - hull.top)
    limit = min(nearby + _CLIMB + _CLIMB_EACH * left, _LONGEST_SEARCH)
    for nth in range(left):
        _visit(grid, search.seen, search.found, nth, signed(search.intruders[nth, 0]), signed(search.intruders[nth, 1]))
        search.pending[nth] = nth
    while left and head < tail and reached < limit:
        climbing = reached >= nearby
        nth, head, tail = search.pending[tail - 1 if climbing else head], head + 1 - climbing, tail - climbing
        side = 1 if search.found[nth, 0] + 0.5 > hull.x else -1
        for dx, dy in ((0, 1), (-side, 0), (side, 0), (0, -1)):
            x, y = search.found[nth, 0] + dx, search.found[nth, 1] + dy
            if not left or not within(scope, x, y) or _flagged(grid, search.seen, x, y):
                continue
            onward = kind_at(grid, x, y) == job.kind or (through_bodies and is_walled(grid, x, y))
            if kind_at(grid, x, y) < job.kind and _has_room(job, x, y):
                left -= 1
                _move(grid, scope, job, signed(search.intruders[left, 0]), signed(search.intruders[left, 1]), x, y)
                onward = dy >= 0 or (not climbing and (through_bodies or job.kind == POWDER))
            elif not onward:
                continue
            search.pending[tail], tail = reached, tail + onward
            reached = _visit(grid, search.seen, search.found, reached, x, y)
    for nth in range(reached):
        search.seen[index(grid, search.found[nth, 0], search.found[nth, 1]) >> 3] = 0
    return left


@helper
def _seal(grid: Grid, job: Job, stranded: Cells) -> None:
    """Walls in liquid that has to stay, or grains would sink into it and be put out again for ever."""
    for nth in range(len(stranded)):
        x, y = signed(stranded[nth, 0]), signed(stranded[nth, 1])
        if covers(job.hull, job.masks, x, y):
            raise_wall(grid, job.walls, x, y)


@helper
def _must_go(grid: Grid, scope: LiquidScope, job: Job, x: int, y: int) -> bool:
    return kind_at(grid, x, y) == job.kind and within(scope, x, y) and intrudes(grid, job.hull, job.masks, x, y)


@helper
def _has_room(job: Job, x: int, y: int) -> bool:
    """A boat ships no water in this way, but one that is rising keeps its cargo."""
    cargo = job.kind == GAS or (job.kind == POWDER and job.hull.vy <= 0)
    return not covers(job.hull, job.masks, x, y) and (cargo or not in_hold(job.hull, job.masks, x, y))


@helper
def _move(grid: Grid, scope: LiquidScope, job: Job, x: int, y: int, to_x: int, to_y: int) -> None:
    exchange(grid, x, y, to_x, to_y)
    mark_cell(grid, RESTLESS, x, y)
    mark_cell(grid, RESTLESS, to_x, to_y)
    if kind_at(grid, x, y) < LIQUID and covers(job.hull, job.masks, x, y) and not _is_displaced_gas(grid, job, x, y):
        raise_wall(grid, job.walls, x, y)
    if job.kind == LIQUID and job.hull.vy > _SPLASH_SPEED and kind_at(grid, to_x, to_y - 1) == AIR:
        _splash(grid, scope, job.hull, to_x, to_y)


@helper
def _is_displaced_gas(grid: Grid, job: Job, x: int, y: int) -> bool:
    """Gas that has traded places with an intruder has a turn of its own."""
    return job.hull.unified != 0 and kind_at(grid, x, y) == GAS


@helper
def _splash(grid: Grid, scope: LiquidScope, hull: Hull, x: int, y: int) -> None:
    """Throws up a cell beside a body that is plunging in, the harder the nearer it is."""
    gap = max(hull.left + 2 - x, x + 3 - hull.right)
    if 0 < gap < hull.reach:
        luck = (scramble(scope.dice ^ (y << 20 | x)) & 255) / 255
        speed = _SPLASH_SHARE * hull.vy * (0.4 + 0.6 * luck) * (1 - gap / hull.reach / 2)
        throw(grid, scope, x, y, (0.4 if x > hull.x else -0.4) * speed, -speed)


@helper
def _flagged(grid: Grid, flags: Flags, x: int, y: int) -> bool:
    return (flags[index(grid, x, y) >> 3] >> (x & 7)) & 1 != 0


@helper
def _visit(grid: Grid, flags: Flags, found: Cells, reached: int, x: int, y: int) -> int:
    flags[index(grid, x, y) >> 3] |= 1 << (x & 7)
    found[reached, 0], found[reached, 1] = x, y
    return reached + 1
