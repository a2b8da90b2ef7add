"""Terrain as runs: stretches of static cells in one column, each with its weight and what it stands on."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from sim.cells.arena import Scratch, room, shaped
from sim.cells.cell import kind_at, properties_at
from sim.cells.grid import KIND_MASK, LIQUID, MATERIAL_MASK, POWDER, STATIC, Grid, index, inside
from sim.jit.arrays import Array2D
from sim.jit.bits import between, first, rest, signed
from sim.jit.kernel import helper, routine
from sim.jit.lanes import LANES, load
from sim.model.material import INDESTRUCTIBLE
from sim.world.record import WorldRecord, arena_of, grid_of

HANGING, ON_POWDER, ANCHORED = range(3)
"""A run's footing. An anchored one holds bedrock or touches an edge of the world."""

UNSEEN, FLOATING, STANDING, FALLING = range(4)
"""A run's fate."""

_WHOLE = (
    *("x", "top", "bottom", "footing", "fate"),
    *("first_left", "lefts", "first_right", "rights"),  # its joints on each side
    "distance",  # from the ground, along the stiffest way
    *("grouped", "cut"),  # whether it has been put in a piece that falls, and the row from which it does
)
_REAL = (
    "weight",  # with what lies on it, in cells of water
    *("load", "moment"),  # of all that it carries. The moment is about its own middle, and clockwise
    "stress",  # the greatest at the joints that hold it, as a share of their strength
)
RUNS = Scratch("structure.runs", np.dtype([*((n, np.int32) for n in _WHOLE), *((n, np.float64) for n in _REAL)]))

Runs = NDArray[Any]

_BORDERS = Scratch("structure.borders", np.int32)
_PORE = 3  # cells. A run goes on through a hole no taller than this, and with walls as near


@routine
def find_runs(world: WorldRecord) -> Runs:
    """From the left, and upward in each column."""
    grid, arena, total = grid_of(world), arena_of(world), 0
    borders = shaped(arena, _BORDERS, (LANES, world.height + 1))
    for left in range(0, world.width, LANES):
        _find_borders(grid, left, borders)
        for lane in range(min(LANES, world.width - left)):
            tops = borders[lane, 1 : borders[lane, 0] + 1]
            runs = room(arena, RUNS, total + len(tops))
            total += _climb(grid, left + lane, tops, world.open_bottom == 0, runs[total:])
    return room(arena, RUNS)[:total]


@helper
def _find_borders(grid: Grid, left: int, borders: Array2D[np.int32]) -> None:
    """For each column of a strip: how many layers of one material it has, and then their top rows. Gas is as air."""
    borders[:, 0], borders[:, 1] = 1, 0
    for y in range(1, grid.height):
        here, above = index(grid, left, y), index(grid, left, y - 1)
        changed = ((load(grid.matter, here) ^ load(grid.matter, above)) & MATERIAL_MASK) != 0
        if changed:
            heavy = ((load(grid.state, here) & KIND_MASK) >= LIQUID) | ((load(grid.state, above) & KIND_MASK) >= LIQUID)
            changed &= heavy & between(0, grid.width - left)
            while changed:
                lane, changed = first(changed), rest(changed)
                borders[lane, 0] += 1
                borders[lane, borders[lane, 0]] = y


@helper
def _climb(grid: Grid, x: int, tops: NDArray[np.int32], has_floor: bool, runs: Runs) -> int:
    """Lists the runs of one column, and counts them."""
    total, bottom = 0, grid.height
    firm, bearing, buoyancy = has_floor, False, 0.0  # whether the layer below is grounded, and whether it is on a run
    for layer in range(len(tops) - 1, -1, -1):
        top = signed(tops[layer])
        material = properties_at(grid, x, top)
        if material.kind == STATIC:
            if not (total and _is_bridged(grid, x, bottom, runs[total - 1].top)):
                _begin(runs[total], x, bottom, ON_POWDER if firm else HANGING)
                total, buoyancy = total + 1, _buoyancy(grid, x, bottom)
            _extend(grid, runs[total - 1], top, max(material.density - buoyancy, 0.0) * (bottom - top))
            firm, bearing = runs[total - 1].footing != HANGING, True
        else:
            firm, bearing = firm and material.kind == POWDER, bearing and material.kind >= LIQUID
            if bearing:
                runs[total - 1].weight += max(material.density - buoyancy, 0.0) * (bottom - top)
        bottom = top
    return total


@helper
def _begin(run: Any, x: int, bottom: int, footing: int) -> None:
    run.x, run.top, run.bottom, run.footing, run.fate = x, bottom, bottom, footing, UNSEEN
    run.lefts, run.rights, run.distance, run.grouped, run.weight, run.stress = 0, 0, 0, 0, 0.0, 0.0


@helper
def _extend(grid: Grid, run: Any, top: int, weight: float) -> None:
    run.top, run.weight = top, run.weight + weight
    at_edge = run.x == 0 or run.x == grid.width - 1 or top == 0 or run.bottom == grid.height
    if at_edge or properties_at(grid, run.x, top).hardness >= INDESTRUCTIBLE:
        run.footing = ANCHORED


@helper
def _buoyancy(grid: Grid, x: int, y: int) -> float:
    """The density of the liquid under a run, which bears up the run and all that lies on it."""
    return properties_at(grid, x, y).density if kind_at(grid, x, y) == LIQUID else 0.0


@helper
def _is_bridged(grid: Grid, x: int, top: int, bottom: int) -> bool:
    """Whether a gap is none, or only a pore. A pillar that is cut through has no walls beside the cut."""
    bridged = bottom - top <= _PORE
    for y in range(top, bottom if bridged else top):
        bridged = bridged and _has_wall(grid, x, y, -1) and _has_wall(grid, x, y, 1)
    return bridged


@routine
def _has_wall(grid: Grid, x: int, y: int, way: int) -> bool:
    found = False
    for step in range(1, _PORE + 1):
        found = found or (inside(grid, x + way * step, y) and kind_at(grid, x + way * step, y) == STATIC)
    return found
