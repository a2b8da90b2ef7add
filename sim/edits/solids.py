"""The edit that makes a deformable solid of painted cells."""

from typing import Literal

import numpy as np

from sim.actors.bodies.body import Velocity
from sim.actors.bodies.sprite import Patch
from sim.actors.solids.state import ACROSS, CELL, DOWN, MAX_SOLID_CELLS, SIDES, UNBONDED, SolidCells
from sim.base.units import Cell, Extent, Name, Region
from sim.cells.grid import KIND_MASK, MARGIN_X, MARGIN_Y, STATIC
from sim.cells.masks import Mask, cropped
from sim.cells.shades import PERIOD
from sim.edits.edit import Edit
from sim.edits.selection import flooded
from sim.physics import patches
from sim.world.world import World


class MakeSolid(Edit, frozen=True, kw_only=True, tag="solid"):
    """Takes static cells out of the grid: those of a rectangle, or without a `size` those that a fill would reach."""

    at: Cell
    size: Extent | None = None
    material: Name | None = None  # the only one that it takes
    pinned: bool = False  # where it touches terrain or a closed edge
    fibres: Literal["horizontal", "vertical"] | None = None  # left out, they run along its longer side
    velocity: Velocity = (0.0, 0.0)

    def named_materials(self) -> dict[str, str]:
        return {".material": self.material} if self.material else {}

    def apply(self, world: World) -> None:
        if not (shape := self.shape(world)):
            return
        region, where = shape
        if np.count_nonzero(where) + len(world.solids.cells) > MAX_SOLID_CELLS:
            world.notify(f"A shape stays terrain: deformable solids hold at most {MAX_SOLID_CELLS:,} cells in all.")
            return
        cells = _bonded(region, patch := patches.copy(world.cells, region, where))
        cells["vx"], cells["vy"] = self.velocity
        upright = self.fibres == "vertical" if self.fibres else region.height > region.width
        cells["fibres"] = DOWN if upright else ACROSS
        if self.pinned:
            cells["pins"] = pins(world, region, where)[where]
        warmth = patches.copy_warmth(world.cells, region, where)[where] if world.solids.hold_heat else None
        patches.paint(world.cells, region, where, np.zeros_like(patch.ids))
        world.solids.add(cells, warmth)

    def shape(self, world: World, within: Region | None = None) -> tuple[Region, Mask] | None:
        """The cells that it would take, of those `within` a region."""
        cells, within = world.cells, (within or world.cells.region).clipped(world.cells.region)
        if self.size:
            tiles = Region(*self.at, *self.size).clipped(within).tiles(PERIOD)
            parts = [(tile, cells.kinds(tile) == STATIC) for tile in tiles]
        elif (cells.kinds(Region(*self.at, 1, 1).clipped(within)) == STATIC).any():
            parts = list(flooded(world, self.at, within))
        else:
            return None
        if self.material:
            only = world.settings.materials.id_of(self.material)
            parts = [(tile, where & (cells.material[tile.slices] == only)) for tile, where in parts]
        return _joined([(tile, where) for tile, where in parts if where.any()])


def pins(world: World, region: Region, where: Mask) -> np.ndarray[tuple[int, ...], np.dtype[np.uint8]]:
    """For each cell of a shape, a bit for each of its `SIDES` that touches other terrain or a closed edge."""
    grid = world.cells.grid
    states = grid.state.reshape(-1, grid.pitch)[region.grown(1).moved(MARGIN_X, MARGIN_Y).slices]
    firm = (states & KIND_MASK == STATIC) & ~np.pad(where, 1)
    inner = Region(1, 1, region.width, region.height)
    touching = np.stack([where & firm[inner.moved(*side).slices] for side in SIDES], axis=2)
    return np.packbits(touching, axis=2, bitorder="little")[..., 0]


def _joined(parts: list[tuple[Region, Mask]]) -> tuple[Region, Mask] | None:
    if not parts:
        return None
    left, top = min(tile.x for tile, _ in parts), min(tile.y for tile, _ in parts)
    right, bottom = max(tile.right for tile, _ in parts), max(tile.bottom for tile, _ in parts)
    whole = np.zeros((bottom - top, right - left), np.bool_)
    for tile, where in parts:
        whole[tile.moved(-left, -top).slices] = where
    tight = cropped(whole)
    return tight.moved(left, top), whole[tight.slices]


def _bonded(region: Region, patch: Patch) -> SolidCells:
    """A patch's cells in reading order, at rest, each bonded to those beside it."""
    rows, columns = np.nonzero(patch.ids)
    numbers = np.full((region.height + 1, region.width + 1), UNBONDED, np.int32)
    numbers[rows, columns] = np.arange(len(rows))
    cells = np.zeros(len(rows), CELL)
    cells["column"], cells["row"] = columns + region.x, rows + region.y
    cells["x"], cells["y"], cells["cos"] = columns + region.x + 0.5, rows + region.y + 0.5, 1
    cells["bonded"] = np.stack([numbers[rows, columns + 1], numbers[rows + 1, columns]], axis=1)
    cells["material"], cells["shade"], cells["art"] = (plane[rows, columns] for plane in patch)
    return cells
