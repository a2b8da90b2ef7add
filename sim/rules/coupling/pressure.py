"""The pressure on each face of a hull, beyond what buoyancy stands for.

Buoyancy is the pressure of the liquid that stands on both sides of a hull (`liquid`). A face bears the difference from
that: more behind a dam, in a bucket and on a piston, and less where open air lies under a lid. Air presses by how much
it exceeds the least that touches the hull, and blows on the faces that are turned to it.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from sim.base.units import STANDARD_GRAVITY
from sim.cells.arena import Scratch, shaped
from sim.cells.cell import amount_at, kind_at, properties_at
from sim.cells.grid import FULL, LIQUID, Grid, inside
from sim.jit.arrays import Array2D
from sim.jit.kernel import helper, routine
from sim.physics.air.blocks import Atmosphere, sample
from sim.physics.liquid.standing import is_standing
from sim.rules.coupling.faces import Faces
from sim.rules.coupling.gaps import BORDER, OPEN
from sim.rules.coupling.hull import Hull
from sim.world.record import WorldRecord, arena_of, grid_of

ATMOSPHERE = 30.0
"""In cells of water, at standard gravity."""
_WIND = 1.5  # the same, for air that meets a face at a cell a tick
_STAGNATION = 10.0  # and for water, which loses its momentum there
_RIPPLE = 2.0  # what a float does not feel, or it would ride its own waves for ever
_UNKNOWN = -1.0
_DEPTHS, _AMBIENT = Scratch("coupling.depths", np.float64), Scratch("coupling.ambient", np.float64)


@routine
def press_liquid(world: WorldRecord, hull: Hull, rows: NDArray[Any], spaces: Array2D[np.uint8], faces: Faces) -> None:
    grid, gravity = grid_of(world), world.gravity / STANDARD_GRAVITY
    depths, ambient = shaped(arena_of(world), _DEPTHS, spaces.shape), shaped(arena_of(world), _AMBIENT, (len(spaces),))
    _sound(grid, hull, depths)
    submerged, total, ripple = rows[hull.top].density > 0, 0.0, 0.0
    for column in range(depths.shape[1] if submerged else 0):
        total = max(total, depths[BORDER - 1, column])
    for row in range(len(ambient)):
        density = rows[min(hull.top + row - BORDER, hull.bottom - 1)].density if row >= BORDER else 0.0
        ambient[row], total, ripple = total + density / 2, total + density, max(ripple, _RIPPLE * density)
    for face in faces:
        row, column = face.out_y - hull.top + BORDER, face.out_x - hull.left + BORDER
        if spaces[row, column] == OPEN:
            face.pressure -= gravity * max(ambient[row] - ripple, 0.0)
        elif not submerged:
            depth = _depth_at(grid, hull, depths, face)
            slack = min(ambient[row], ripple) if face.dy < 0 else ripple
            face.pressure += gravity * max(depth - ambient[row] - slack, 0.0)


@routine
def press_current(grid: Grid, hull: Hull, current: float, faces: Faces) -> None:
    """A stream presses on the faces that it runs into, which turns a wheel. Drag alone would only push its axle."""
    for face in faces:
        closing = -face.dx * (current - hull.vx + hull.spin * (face.y + 0.5 - hull.y))
        if closing > 0 and -face.dx * current > 0 and is_standing(grid, face.out_x, face.out_y):
            face.pressure += _STAGNATION * _weight(grid, face.out_x, face.out_y) * closing * abs(current)


@routine
def press_air(grid: Grid, air: Atmosphere, hull: Hull, faces: Faces) -> None:
    least = np.inf
    for pressing in range(2):
        for face in faces:
            found = sample(air, face.out_x, face.out_y)
            if found.found and kind_at(grid, face.out_x, face.out_y) < LIQUID:
                if pressing:
                    wind = -(found.vx * face.dx + found.vy * face.dy)
                    gust = max(wind, 0.0) * max(wind + hull.vx * face.dx + hull.vy * face.dy, 0.0)
                    face.pressure += ATMOSPHERE * (found.pressure - least) + _WIND * gust
                else:
                    least = min(least, found.pressure)


@helper
def _depth_at(grid: Grid, hull: Hull, depths: Array2D[np.float64], face: Any) -> float:
    """A side takes it from a few cells out. The gap that it has just left holds none, and would set it rocking."""
    found = 0.0
    for step in range(BORDER - 1 if face.dx else 1):
        x, y = face.out_x + step * face.dx, face.out_y
        if kind_at(grid, x, y) > LIQUID:
            break
        depth = depths[y - hull.top + BORDER, x - hull.left + BORDER]
        if is_standing(grid, x, y) and depth != _UNKNOWN:
            found = depth - _weight(grid, x, y) * (1 + face.dy) / 2
    return found


@helper
def _sound(grid: Grid, hull: Hull, depths: Array2D[np.float64]) -> None:
    """The pressure at the foot of each cell of standing liquid. Under a ceiling, it is that of the liquid beside."""
    height, width = depths.shape
    for row in range(height):
        y = hull.top + row - BORDER
        for column in range(width):
            x = hull.left + column - BORDER
            if not is_standing(grid, x, y):
                depths[row, column] = 0.0 if kind_at(grid, x, y) <= LIQUID else _UNKNOWN
            else:
                over = depths[row - 1, column] if row else _column_over(grid, x, y)
                depths[row, column] = over if over == _UNKNOWN else over + _weight(grid, x, y)
        for turn in range(1, 2 * width - 1):
            column, side = (turn, -1) if turn < width else (2 * width - 2 - turn, 1)
            x = hull.left + column - BORDER
            if depths[row, column] == _UNKNOWN and is_standing(grid, x, y) and is_standing(grid, x + side, y):
                depths[row, column] = depths[row, column + side]


@helper
def _column_over(grid: Grid, x: int, y: int) -> float:
    total = 0.0
    while inside(grid, x, y - 1) and is_standing(grid, x, y - 1):
        total, y = total + _weight(grid, x, y - 1), y - 1
    return total


@helper
def _weight(grid: Grid, x: int, y: int) -> float:
    return properties_at(grid, x, y).density * amount_at(grid, x, y) / FULL
