"""The pieces of the deformable solids as hulls, so that loose matter meets them as it does bodies."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from sim.actors.solids.pieces import Pieces
from sim.actors.solids.raster import NO_OWNER, claim
from sim.actors.solids.state import SolidCells
from sim.base.units import TICKS_PER_SECOND
from sim.cells.grid import Grid
from sim.jit.arrays import Array2D
from sim.jit.kernel import helper, kernel
from sim.jit.pointers import array_at
from sim.rules.coupling.body_table import near_loose_matter
from sim.rules.coupling.hull import HULL, SOLID, SPRITE, Hull, Hulls, SpriteMasks, find_holds
from sim.world.world import World

_BORDER = 3


class SolidTable:
    def __init__(self, world: World) -> None:
        self._world = world
        self._pieces: Pieces | None = None
        self.hulls: Hulls = np.zeros(0, HULL)
        self.masks: SpriteMasks = np.zeros(0, np.uint8)
        self.owners = np.zeros(0, np.int32)  # the solids' cell at each of `masks`

    def refresh(self) -> None:
        solids, grid = self._world.solids, self._world.cells.grid
        if solids.pieces is not self._pieces:
            self._pieces = solids.pieces
            self._outline(solids.pieces)
            _draw(solids.cells, solids.sides, solids.pieces.of, self.hulls, self.owners, self.masks)
        _weigh(grid, solids.cells, solids.pieces.of, self.hulls)

    def materials(self) -> SpriteMasks:
        """Those of the cells of `masks`."""
        return self._world.solids.cells["material"][self.owners] * (self.owners != NO_OWNER)

    def _outline(self, pieces: Pieces) -> None:
        boxes = np.floor(pieces.boxes + np.array([-_BORDER, -_BORDER, _BORDER + 1, _BORDER + 1]))
        left, top, right, bottom = boxes.clip(0, self._world.size * 2).T
        hulls, areas = np.zeros(len(boxes), HULL), ((right - left) * (bottom - top)).astype(np.int64)
        hulls["left"], hulls["top"], hulls["right"], hulls["bottom"] = left, top, right, bottom
        hulls["width"], hulls["height"] = right - left, bottom - top
        hulls["centre_x"], hulls["centre_y"] = hulls["width"] / 2, hulls["height"] / 2
        hulls["x"], hulls["y"] = left + hulls["centre_x"], top + hulls["centre_y"]
        hulls["reach"], hulls["plan"] = np.maximum(hulls["centre_x"], hulls["centre_y"]), np.cumsum(areas) - areas
        hulls["shape"], hulls["cos"], hulls["unified"] = SPRITE, 1, 1
        self.hulls, self.owners = hulls, np.full(areas.sum(), NO_OWNER, np.int32)
        self.masks = np.zeros(len(self.owners), np.uint8)


@kernel
def _draw(
    cells: SolidCells,
    sides: Array2D[np.int32],
    pieces: NDArray[np.int32],
    hulls: Hulls,
    owners: NDArray[np.int32],
    masks: SpriteMasks,
) -> None:
    for nth in range(len(cells)):
        hull = hulls[pieces[nth]]
        claim(cells, sides, nth, hull.left, hull.top, _plan_in(owners, hull))
    for nth in range(len(owners)):
        masks[nth] = SOLID * (owners[nth] != NO_OWNER)
    for hull in hulls:
        find_holds(_plan_in(masks, hull))


@helper
def _plan_in(plane: NDArray[Any], hull: Hull) -> NDArray[Any]:
    height, width = hull.bottom - hull.top, hull.right - hull.left
    return array_at(np.int64(plane.ctypes.data) + hull.plan * plane.itemsize, plane, (height, width))


@kernel
def _weigh(grid: Grid, cells: SolidCells, pieces: NDArray[np.int32], hulls: Hulls) -> None:
    """Gives each hull its mass and its mean velocity, and finds what it is near."""
    for hull in hulls:
        hull.mass, hull.vx, hull.vy, hull.free, hull.near = 0.0, 0.0, 0.0, 1, near_loose_matter(grid, hull)
    for nth, cell in enumerate(cells):
        hull, mass = hulls[pieces[nth]], grid.materials[cell.material].density
        hull.mass, hull.free = hull.mass + mass, hull.free and not cell.pins
        hull.vx += (cell.vx / TICKS_PER_SECOND - hull.vx) * mass / hull.mass
        hull.vy += (cell.vy / TICKS_PER_SECOND - hull.vy) * mass / hull.mass
