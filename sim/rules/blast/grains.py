"""Thrown matter in flight. A grain moves a cell at a time along one axis, so it never passes a wall."""

from typing import Annotated, Any, NamedTuple

from numpy.typing import NDArray

from sim.actors.blasts.state import FLYING, GONE, GRAIN, GRAIN_UNITS, LANDING
from sim.cells.cell import kind_at
from sim.cells.grid import CHUNK, LIQUID, POWDER, REPAINT, STATIC, Grid, inside
from sim.jit.kernel import helper, routine

# Speeds are in `GRAIN_UNITS` a tick.
_FASTEST = 16.0 * GRAIN_UNITS
_FASTEST_FALL = 8.0 * GRAIN_UNITS
_BOUNCES_FROM = 2.0 * GRAIN_UNITS
_SINKS_FROM = 0.5 * GRAIN_UNITS
_ADRIFT = 0.15 * GRAIN_UNITS

# The share of its speed that a grain keeps.
_IN_AIR = 0.985  # each tick
_IN_LIQUID, _IN_POWDER = 0.975, 0.94  # each cell
_OFF_A_WALL, _ALONG_A_WALL = 0.3, 0.8


class Slots(NamedTuple):
    """The slots of the layers that travel with a grain, or `NO_SLOT`."""

    art: int
    heat: int
    moisture: int


@routine
def fly(grid: Grid, grains: Annotated[NDArray[Any], GRAIN], gravity: float) -> None:
    """`gravity` is the speed gained in a tick."""
    for grain in grains:
        if grain.phase == FLYING:
            _repaint(grid, grain)
            _fly(grid, grain, gravity)
            if grain.phase != GONE:
                _repaint(grid, grain)


@helper
def cell_of(grain: Any) -> tuple[int, int]:
    return grain.x // GRAIN_UNITS, grain.y // GRAIN_UNITS


@helper
def _repaint(grid: Grid, grain: Any) -> None:
    x, y = cell_of(grain)
    grid.touched[y // CHUNK, x // CHUNK] |= REPAINT


@helper
def _fly(grid: Grid, grain: Any, gravity: float) -> None:
    vx = min(max(grain.vx * _IN_AIR, -_FASTEST), _FASTEST)
    vy = min(max(grain.vy * _IN_AIR + gravity, -_FASTEST), _FASTEST_FALL)
    steps = int(max(abs(vx), abs(vy)) / GRAIN_UNITS) + 1
    for _ in range(steps):
        if not _slide(grid, grain, int(vx / steps), 0):
            vx, vy = -vx * _OFF_A_WALL, vy * _ALONG_A_WALL
        if grain.phase == FLYING and not _slide(grid, grain, 0, int(vy / steps)):
            grain.phase = LANDING if gravity and 0 < vy < _BOUNCES_FROM else FLYING
            vx, vy = vx * _ALONG_A_WALL, -vy * _OFF_A_WALL
        if grain.phase != FLYING:
            break
        x, y = cell_of(grain)
        kind = kind_at(grid, x, y)
        if kind >= LIQUID:
            kept = _IN_LIQUID if kind == LIQUID else _IN_POWDER
            vx, vy = vx * kept, vy * kept
        if _has_stopped(grid, x, y, vx, vy, gravity):
            grain.phase = LANDING
            break
    grain.vx, grain.vy = int(vx), int(vy)


@helper
def _slide(grid: Grid, grain: Any, dx: int, dy: int) -> bool:
    """Moves a grain by at most a cell. False if a wall is in the way."""
    x, y = (grain.x + dx) // GRAIN_UNITS, (grain.y + dy) // GRAIN_UNITS
    if kind_at(grid, x, y) == STATIC:
        return False
    grain.x, grain.y = grain.x + dx, grain.y + dy
    if not inside(grid, x, y):
        grain.phase = GONE
    return True


@helper
def _has_stopped(grid: Grid, x: int, y: int, vx: float, vy: float, gravity: float) -> bool:
    """Whether it has come down on a bed of loose matter, has slowed inside one, or drifts with nothing to pull it."""
    speed, here = abs(vx) + abs(vy), kind_at(grid, x, y)
    if here == STATIC or (here >= LIQUID and speed < _SINKS_FROM):
        return True
    if gravity < _ADRIFT * (1 - _IN_AIR):
        return speed < 2 * _ADRIFT
    bed = LIQUID <= kind_at(grid, x, y + 1) <= POWDER
    return vy > 0 and bed and kind_at(grid, x, y + 2) >= LIQUID and kind_at(grid, x, y + 3) >= LIQUID
