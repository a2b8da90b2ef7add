"""Which packed grains hold on to an opening's roof and walls.

A grain's cohesion lets it bridge a certain width, its bore, which shrinks to nothing as the load on it grows. The world
is taken as a slice through solid ground, so an opening is narrow if it is within the bore either across or up and down,
and ground that is cut off only by narrow openings stays where it is.
"""

from typing import NamedTuple

from sim.cells.cell import kind_at, material_at, place, properties_at, weight_at
from sim.cells.grid import POWDER, REACH_X, REACH_Y, STATIC, Grid
from sim.jit.bits import signed
from sim.jit.kernel import helper, routine
from sim.physics.powder.clearance import gives_way_at
from sim.physics.powder.slopes import Treads, overhangs
from sim.rules.powder.speed import speed_at
from sim.rules.powder.weight import Plane

# These keep every look within the reach of a rule.
_TALLEST_BORE = REACH_Y - 1
_WIDEST_BORE = REACH_X - 2 - _TALLEST_BORE

# An opening this low is a tunnel seen along its length, and can be as long as it likes.
_CRAWLWAY = 3
_FULL_STRAIN = 3

_OPEN, _WALL, _ABUTMENT, _OUT_OF_SIGHT = range(4)


class Strength(NamedTuple):
    """What a cohesion of 1 can bear."""

    span: float  # in cells, with no load
    crushing_load: float  # in the units of the load layer


class _Arm(NamedTuple):
    """The run of roof on one side of a grain, with the grain itself."""

    side: int
    length: int
    strain: int
    load: int  # the greatest on it, or on its abutment
    end: int


@routine
def wall_holds(grid: Grid, treads: Treads, loads: Plane, strength: Strength, x: int, y: int) -> bool:
    """Whether a grain that stands on something stays: it is within its slope, or faces only narrow openings."""
    bore = _bore(grid, strength, x, y, signed(loads[place(grid, x, y)]))
    for side in range(-1, 2, 2):
        steep = overhangs(grid, treads, material_at(grid, x, y), x, y, side)
        if steep and not _narrow(grid, x + side, y, weight_at(grid, x, y), bore):
            return False
    return True


@routine
def roof_holds(grid: Grid, loads: Plane, strength: Strength, x: int, y: int) -> bool:
    """Whether a grain over an opening stays. It is judged with the run of such grains in its row."""
    if properties_at(grid, x, y).cohesion == 0:
        return False
    weight = weight_at(grid, x, y)
    left, right = _arm(grid, loads, x, y, -1, weight), _arm(grid, loads, x, y, 1, weight)
    bore = _bore(grid, strength, x, y, max(left.load, right.load))
    strain = left.strain + right.strain - _strain(grid, x, y, weight)
    if strain > bore * _FULL_STRAIN or bore < min(left.length + right.length - 1, _CRAWLWAY):
        return False
    anchored = _ABUTMENT in (left.end, right.end)
    if not anchored and (left.end == right.end == _WALL or not _hangs_from_ground(grid, x, y)):
        return False
    for arm in (left, right):
        if arm.end == _OPEN and not _tip_holds(grid, x, y, arm, weight, bore, anchored):
            return False
    return True


@helper
def _bore(grid: Grid, strength: Strength, x: int, y: int, load: int) -> int:
    spare = properties_at(grid, x, y).cohesion - load / strength.crushing_load
    return int(min(max(strength.span * spare, 0.0), _WIDEST_BORE))


@routine
def _arm(grid: Grid, loads: Plane, x: int, y: int, side: int, weight: int) -> _Arm:
    strain, load = 0, 0
    for length in range(_WIDEST_BORE + 2):
        if kind_at(grid, x, y) != POWDER:
            return _Arm(side, length, strain, load, _WALL if kind_at(grid, x, y) == STATIC else _OPEN)
        load = max(load, signed(loads[place(grid, x, y)]))
        if not _open(grid, x, y + 1, weight):
            return _Arm(side, length, strain, load, _OPEN if speed_at(grid, x, y) else _ABUTMENT)
        strain, x = strain + _strain(grid, x, y, weight), x + side
    return _Arm(side, _WIDEST_BORE + 2, strain, load, _OUT_OF_SIGHT)


@helper
def _strain(grid: Grid, x: int, y: int, weight: int) -> int:
    """How much one cell of roof counts toward the span: fully, unless the floor is close under it."""
    height = _clearance(grid, x, y + 1, 0, 1, weight, _CRAWLWAY + 2)
    return 0 if height <= _CRAWLWAY else 1 if height == _CRAWLWAY + 1 else _FULL_STRAIN


@helper
def _hangs_from_ground(grid: Grid, x: int, y: int) -> bool:
    """Tells the dip in a tunnel's roof from a clod in mid-air, by the mass over it."""
    height = 0
    while height < REACH_Y and kind_at(grid, x, y - height - 1) == POWDER and not speed_at(grid, x, y - height - 1):
        height += 1
    return height == REACH_Y


@helper
def _tip_holds(grid: Grid, x: int, y: int, arm: _Arm, weight: int, bore: int, anchored: bool) -> bool:
    """A free end holds only inside a narrow opening, so a mass in the open unravels from its ends."""
    beside, bore = x + arm.side * arm.length, min(bore, REACH_X - 1 - arm.length)
    if anchored:
        return _narrow(grid, beside, y, weight, bore) or _narrow(grid, beside - arm.side, y + 1, weight, bore)
    facing = beside + arm.side * _clearance(grid, beside, y, arm.side, 0, weight, bore)
    return _narrow(grid, beside, y, weight, bore) and (
        kind_at(grid, facing, y) == POWDER or kind_at(grid, beside, y - 1) == POWDER
    )


@routine
def _narrow(grid: Grid, x: int, y: int, weight: int, bore: int) -> bool:
    """Whether the opening that has a cell at (x, y) is within the bore."""
    for down in range(2):
        across, limit = 1 - down, min(bore, _TALLEST_BORE) if down else bore
        extent = _clearance(grid, x, y, across, down, weight, limit + 1)
        if extent + _clearance(grid, x - across, y - down, -across, -down, weight, limit) <= limit:
            return True
    return False


@routine
def _clearance(grid: Grid, x: int, y: int, dx: int, dy: int, weight: int, most: int) -> int:
    """How many cells in a line from (x, y) are open."""
    cells = 0
    while cells < most and _open(grid, x + dx * cells, y + dy * cells, weight):
        cells += 1
    return cells


@helper
def _open(grid: Grid, x: int, y: int, weight: int) -> bool:
    """A moving grain supports nothing."""
    return gives_way_at(grid, x, y, weight) or speed_at(grid, x, y) > 0
