"""The two passes that paint a patch under a look: one before the actors are painted, and one after."""

import numpy as np

from scenes.picture.scenery import background, effects, lighting, matter
from scenes.picture.scenery.background import Patch
from scenes.picture.scenery.blocks import DAY, Blocks, blocks_for, survey
from scenes.picture.scenery.ground import BLOCK
from scenes.picture.scenery.tables import BACKDROP, FOREGROUND, STYLE, WALL
from scenes.picture.terrain import tint_cells
from sim.actors.blasts.state import Planes
from sim.base.units import Point, Region
from sim.cells.cell import kind_at
from sim.cells.grid import LIQUID
from sim.jit.arrays import Array2D
from sim.jit.kernel import helper, kernel
from sim.world.record import WorldRecord, grid_of, table


@kernel
def paint_behind(world: WorldRecord, patch: Patch, camera: Point, with_backdrop: bool) -> None:
    """All up to the cells. `camera` is counted from the middle of the world."""
    background.paint_sky(world, patch)
    if with_backdrop:
        background.paint_sheets(world, patch, BACKDROP, camera)
    background.paint_wall(world, patch, False)
    background.paint_sheets(world, patch, WALL, camera)
    matter.paint_matter(world, patch)
    tint_cells(world, patch.left, patch.top, patch.pixels, False)
    matter.paint_rims(world, patch)
    survey(world, _blocks(world, patch))


@kernel
def add_blast(
    world: WorldRecord,
    patch: Patch,
    corner: tuple[int, int],
    planes: Planes,
    arrival: Array2D[np.float32],
    radius: float,
    burnt: float,
) -> None:
    effects.add_blast(_blocks(world, patch), corner[0], corner[1], planes, arrival, radius, burnt)


@kernel
def shade_if_sunken(world: WorldRecord, patch: Patch, region: Region) -> None:
    """A body with liquid along most of its top leaves a hollow in the cells that is no open air."""
    grid, blocks, wet = grid_of(world), _blocks(world, patch), 0
    for x in range(max(region.x, 0), min(region.x + region.width, grid.width) * (0 < region.y <= grid.height)):
        wet += kind_at(grid, x, region.y - 1) == LIQUID
    if wet <= 0.9 * region.width:
        return
    left, top = region.x - blocks.left, region.y - blocks.top
    right, bottom = max((left + region.width) // BLOCK + 1, 0), max((top + region.height) // BLOCK + 1, 0)
    blocks.planes[DAY, max(top // BLOCK, 0) : bottom, max(left // BLOCK, 0) : right] = 0


@kernel
def paint_ahead(world: WorldRecord, patch: Patch, lit: bool) -> None:
    """Mists, the foreground and the light."""
    blocks = _blocks(world, patch)
    effects.paint_mists(world, blocks, patch)
    background.paint_sheets(world, patch, FOREGROUND, (0.0, 0.0))
    if lit and table(world, STYLE)[0].lighting:
        lighting.spread(world, blocks)
        lighting.illuminate(world, blocks, patch)
    effects.paint_sparks(world, blocks, patch)


@kernel
def paint_layer(world: WorldRecord, patch: Patch, layer: int, under: int) -> None:
    """Alone, over the sky if it is the backdrop, and otherwise over one colour."""
    patch.pixels[:] = under
    if layer == BACKDROP:
        background.paint_sky(world, patch)
    elif layer == WALL:
        background.paint_wall(world, patch, True)
    background.paint_sheets(world, patch, layer, (0.0, 0.0))


@helper
def _blocks(world: WorldRecord, patch: Patch) -> Blocks:
    height, width = patch.pixels.shape
    return blocks_for(world, (patch.left, patch.top, patch.left + width, patch.top + height))
