"""Puts grains back into the grid, with nothing lost and nothing through a wall.

A grain whose own cell is taken goes to the air straight above it. If a wall or the edge is in the way, it goes to air
that a breadth-first search finds. One search serves all the grains that it passes, so a flooded cave costs its area.
"""

from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.actors.blasts.state import GONE, GRAIN, LANDING, STRANDED
from sim.actors.cargo import restore_moisture
from sim.cells.arena import Directory, Scratch, room
from sim.cells.cell import exchange, kind_at, place, weight_at, write
from sim.cells.grid import AIR, LIQUID, MATERIAL_MASK, SHADE_SHIFT, STATIC, Grid, inside
from sim.cells.layers import NO_SLOT
from sim.cells.marks import announce
from sim.jit.bits import signed
from sim.jit.kernel import helper, routine
from sim.rules.blast.grains import Slots, cell_of

_SIDE = 1_024  # of the square around a grain that a search keeps to
_SEARCHED_A_TICK = 1 << 20
_SIDES = ((0, -1), (-1, 0), (1, 0), (0, 1))
_LEFT, _TOP, _HEAD, _TAIL = range(4)


class Search(NamedTuple):
    seen: NDArray[np.bool_]  # by place in the square
    queue: NDArray[np.int32]  # places
    cursor: NDArray[np.int64]  # the square's corner, and the ends of the queue


_SEEN, _QUEUE = Scratch("blast.landing.seen", np.bool_), Scratch("blast.landing.queue", np.int32)
_CURSOR = Scratch("blast.landing.cursor", np.int64)


@helper
def search_in(arena: Directory) -> Search:
    return Search(room(arena, _SEEN, _SIDE * _SIDE), room(arena, _QUEUE, _SIDE * _SIDE), room(arena, _CURSOR, 4))


@routine
def land(grid: Grid, grains: Annotated[NDArray[Any], GRAIN], slots: Slots, search: Search, dice: int) -> int:
    """Lands those that are `LANDING`, and returns how many. One that finds no air is `STRANDED`."""
    landed = searched = 0
    for nth, grain in enumerate(grains):
        if grain.phase != LANDING:
            continue
        x, y = cell_of(grain)
        room_x, room_y = x, _air_above(grid, x, y)
        if room_y < 0:
            if not _has_seen(search, x, y):
                searched += _forget(search)
                if searched > _SEARCHED_A_TICK:
                    continue
                _begin(search, x, y)
            room_x, room_y = _next_air(grid, search, 1 if (dice ^ nth) & 1 else -1)
            if kind_at(grid, x, y) == STATIC:  # this search has crossed walls, so no other grain may share it
                searched += _forget(search)
        grain.phase = STRANDED if room_y < 0 else GONE
        if room_y >= 0:
            _settle(grid, grain, room_x, room_y, slots)
            landed += 1
    _forget(search)
    return landed


@helper
def _air_above(grid: Grid, x: int, y: int) -> int:
    """The row of the first air at or above a cell, or -1 if a wall or the edge comes first."""
    while y >= 0 and AIR < kind_at(grid, x, y) < STATIC:
        y -= 1
    return y if kind_at(grid, x, y) == AIR else -1


@helper
def _settle(grid: Grid, grain: Any, room_x: int, room_y: int, slots: Slots) -> None:
    """A grain that has stopped in something lighter keeps its place, and what it displaces takes the air."""
    (x, y), material = cell_of(grain), grain.matter & MATERIAL_MASK
    announce(grid, x, y)
    announce(grid, room_x, room_y)
    if weight_at(grid, x, y) < grid.materials[material].weight and kind_at(grid, x, y) <= LIQUID:
        exchange(grid, x, y, room_x, room_y)
    else:
        x, y = room_x, room_y
    write(grid, x, y, material, grain.matter >> SHADE_SHIFT)
    at = place(grid, x, y)
    if grid.materials[material].kind == LIQUID:
        grid.matter[at] = grain.matter
    restore_moisture(grid, slots.moisture, x, y, signed(grain.matter))
    if slots.art != NO_SLOT:
        grid.wide[slots.art, at] = grain.art
    if slots.heat != NO_SLOT:
        grid.wide[slots.heat, at] = grain.heat


@helper
def _place(search: Search, x: int, y: int) -> int:
    """A cell's place in the square, or -1 if it is outside."""
    column, row = x - search.cursor[_LEFT], y - search.cursor[_TOP]
    return row * _SIDE + column if 0 <= column < _SIDE and 0 <= row < _SIDE else -1


@helper
def _has_seen(search: Search, x: int, y: int) -> bool:
    return _place(search, x, y) >= 0 and search.seen[_place(search, x, y)]


@helper
def _forget(search: Search) -> int:
    """Ends a search, and returns how many cells it saw."""
    count = search.cursor[_TAIL]
    for nth in range(count):
        search.seen[search.queue[nth]] = False
    search.cursor[_HEAD] = search.cursor[_TAIL] = 0
    return count


@helper
def _begin(search: Search, x: int, y: int) -> None:
    search.cursor[_LEFT], search.cursor[_TOP] = x - _SIDE // 2, y - _SIDE // 2
    _offer(search, x, y)


@helper
def _offer(search: Search, x: int, y: int) -> None:
    at = _place(search, x, y)
    if at >= 0 and not search.seen[at]:
        search.seen[at], search.queue[search.cursor[_TAIL]] = True, at
        search.cursor[_TAIL] += 1


@helper
def _next_air(grid: Grid, search: Search, side: int) -> tuple[int, int]:
    """Goes on to the next air, or returns (-1, -1). It can leave a wall that was painted on it, but never enter one."""
    while search.cursor[_HEAD] < search.cursor[_TAIL]:
        row, column = divmod(np.int64(search.queue[search.cursor[_HEAD]]), _SIDE)
        search.cursor[_HEAD] += 1
        x, y = column + search.cursor[_LEFT], row + search.cursor[_TOP]
        here = kind_at(grid, x, y)
        for dx, dy in _SIDES:
            to_x, to_y = x + dx * side, y + dy
            if inside(grid, to_x, to_y) and (here == STATIC or kind_at(grid, to_x, to_y) != STATIC):
                _offer(search, to_x, to_y)
        if here == AIR:
            return x, y
    return -1, -1
