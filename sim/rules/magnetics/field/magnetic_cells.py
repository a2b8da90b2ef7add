"""Where the grid's magnetic cells are. Only tiles that are awake, or may have been heated, are looked at again."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sim.base.units import Region
from sim.cells.cell import kelvin_at, material_at
from sim.cells.grid import BAND, LIQUID, MARGIN_X, MARGIN_Y, POWDER, STATIC, Grid
from sim.cells.labelling import label
from sim.cells.layers import NO_SLOT, TEMPERATURE
from sim.cells.marks import wake
from sim.cells.masks import Mask
from sim.jit.arrays import Array2D
from sim.jit.kernel import helper, kernel
from sim.rules.magnetics.field.field import TILE
from sim.rules.magnetics.field.pieces import Ids, Shape
from sim.world.world import World

SOLID, GRAINS, FLUID, HOT = 1, 2, 4, 8
"""What a tile holds. Matter is HOT above its Curie point, and then counts as none of the others."""

LOOSE = GRAINS | FLUID


class MagneticCells:
    def __init__(self, world: World) -> None:
        self._world, self._fresh = world, True
        self._roles = roles_of(world.cells.grid.materials)
        tiles = world.cells.region.coarsened(TILE)
        self.tiles = np.zeros((tiles.height, tiles.width), np.uint8)
        self.ids: Ids = np.zeros(world.size[::-1], np.uint8)  # the material of each cell that is magnetic now
        self.revision = 0  # rises when the solid ones change

    def update(self) -> None:
        world = self._world
        heat = world.cells.find(TEMPERATURE)
        if self._fresh or heat != NO_SLOT or not world.cells.asleep:
            ambient = float(world.settings.ambient)
            self.revision += _scan(world.cells.grid, self._roles, heat, ambient, self._fresh, self.ids, self.tiles)
            self._fresh = False

    def shapes(self) -> Iterator[Shape]:
        """Each connected piece of magnetic terrain."""
        for tiles, among in _parts(self.tiles & SOLID > 0):
            region = Region(*(TILE * each for each in tiles)).clipped(self._world.cells.region)
            ids = self.ids[region.slices]
            among = among.repeat(TILE, 0).repeat(TILE, 1)[: region.height, : region.width]
            for part, where in _parts(among & (self._roles[ids] == SOLID)):
                yield Shape(ids[part.slices] * where, region.x + part.x, region.y + part.y)


def roles_of(records: NDArray[Any]) -> NDArray[np.uint8]:
    """SOLID, GRAINS, FLUID or 0 for each material. Only a solid can be a permanent magnet."""
    soft, kinds = records["susceptibility"] > 0, records["kind"]
    solid = (kinds == STATIC) & (soft | (records["magnet_tesla"] > 0))
    return (SOLID * solid + soft * (GRAINS * (kinds == POWDER) + FLUID * (kinds == LIQUID))).astype(np.uint8)


def _parts(mask: Mask) -> Iterator[tuple[Region, Mask]]:
    labels, count = label(mask, corners=True)
    rows, columns = np.nonzero(labels)
    lows, highs, numbers = np.full((2, count), max(mask.shape)), np.zeros((2, count), np.int64), labels[mask] - 1
    for axis, places in enumerate((columns, rows)):
        np.minimum.at(lows[axis], numbers, places)
        np.maximum.at(highs[axis], numbers, places)
    for number, box in enumerate(np.concatenate([lows, highs + 1 - lows]).T.tolist(), 1):
        yield Region(*box), labels[Region(*box).slices] == number


@kernel
def _scan(
    grid: Grid,
    roles: NDArray[np.uint8],
    heat: int,
    ambient: float,
    everywhere: bool,
    ids: Ids,
    tiles: Array2D[np.uint8],
) -> bool:
    """Returns whether any solid cell has changed."""
    changed = False
    for row in range(tiles.shape[0]):
        for column in range(tiles.shape[1]):
            left, top = column * TILE, row * TILE
            if everywhere or is_awake(grid, left, top) or (heat != NO_SLOT and tiles[row, column]):
                held = 0
                for y in range(top, min(top + TILE, grid.height)):
                    for x in range(left, min(left + TILE, grid.width)):
                        material = material_at(grid, x, y)
                        if roles[material] or ids[y, x]:
                            if roles[material] and _is_hot(grid, heat, ambient, x, y):
                                material, held = 0, held | HOT
                            material, held = material * (roles[material] > 0), held | roles[material]
                            if material != ids[y, x]:
                                changed |= (roles[material] | roles[ids[y, x]]) & SOLID != 0
                                ids[y, x] = material
                                if not everywhere:  # a grain that passes its Curie point is free to move
                                    wake(grid, x, y)
                tiles[row, column] = held
    return changed


@helper
def is_awake(grid: Grid, left: int, top: int) -> bool:
    """Whether any of the tile with this corner is."""
    column, band = (left + MARGIN_X) >> 6, (top + MARGIN_Y) // BAND
    return (grid.awake[column, band] | grid.awake[column, band + 1]) != 0


@helper
def _is_hot(grid: Grid, heat: int, ambient: float, x: int, y: int) -> bool:
    return kelvin_at(grid, heat, ambient, x, y) >= grid.materials[material_at(grid, x, y)].curie_kelvin
