"""The cell painter: the entry of the compiled core that colours all that is in the grid."""

import numpy as np

from scenes.picture import cells, heat, magnets, moisture, textures, tissue
from sim.cells.arena import Scratch, shaped
from sim.cells.bounds import Bounds, Rows
from sim.cells.layers import ART
from sim.jit.arrays import Array2D
from sim.jit.kernel import kernel, routine
from sim.world.record import WorldRecord, arena_of, find_slot, grid_of, table

MOTTLE = Scratch(
    "picture.mottle",
    (np.float32, len(cells.MOTTLE)),
    lambda _: cells.MOTTLE,
    Bounds(Rows(len(cells.MOTTLE), len(cells.MOTTLE)), (-1, 1)),
)
_COVER = Scratch("picture.cover", np.int64)


@kernel
def paint_terrain(
    world: WorldRecord, left: int, top: int, roofed: Array2D[np.bool_], pixels: Array2D[np.uint32]
) -> None:
    """`roofed` says which cells lie under a body, whose own cells are air."""
    cover, mottle = shaped(arena_of(world), _COVER, (pixels.shape[1] + 2 * cells.SOFTNESS,)), table(world, MOTTLE)
    cover[:] = 0
    cells.paint_cells(grid_of(world), find_slot(world, ART), world.tick, mottle, left, top, cover, roofed, pixels)
    tint_cells(world, left, top, pixels, True)


@routine
def tint_cells(world: WorldRecord, left: int, top: int, pixels: Array2D[np.uint32], is_plain: bool) -> None:
    """Once they have their own colours."""
    textures.apply_textures(world, left, top, pixels)
    moisture.paint_moisture(world, left, top, pixels)
    tissue.paint_tissue(world, left, top, pixels)
    magnets.paint_terrain(world, left, top, pixels)
    heat.paint_heat(world, left, top, pixels, is_plain)
