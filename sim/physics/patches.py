"""Moves solid matter out of the grid and back in, with its shades, artwork and heat."""

import numpy as np
from numpy.typing import NDArray

from sim.actors.bodies.lattice import WarmCells
from sim.actors.bodies.raster import Indices
from sim.actors.bodies.sprite import Patch
from sim.actors.bodies.warmth import WARM_CELL
from sim.base.units import Region
from sim.cells.grid import AIR, SHADE_SHIFT, SHADES
from sim.cells.layers import ART, TEMPERATURE
from sim.cells.masks import Mask, bounding
from sim.cells.shades import PERIOD
from sim.cells.store import Cells
from sim.physics.burning import BURN
from sim.physics.heat.units import LATENT

_SHADE_BITS = np.uint32(SHADES - 1 << SHADE_SHIFT)
_WARM_LAYERS = {"temperature": TEMPERATURE, "latent": LATENT, "burn": BURN}
_SPILL_CELLS = 4
_NEAREST_FIRST = sorted(
    ((dx, dy) for dx in range(-_SPILL_CELLS, _SPILL_CELLS + 1) for dy in range(-_SPILL_CELLS, _SPILL_CELLS + 1)),
    key=lambda step: (step[0] ** 2 + step[1] ** 2, step[1]),
)


def copy(cells: Cells, region: Region, where: Mask) -> Patch:
    shades = ((cells.matter[region.slices] & _SHADE_BITS) >> SHADE_SHIFT).astype(np.uint8)
    art = cells.layer(ART)[region.slices] if ART in cells.slots else np.uint32(0)
    return Patch(cells.material[region.slices] * where, shades * where, art * where)


def copy_warmth(cells: Cells, region: Region, where: Mask) -> WarmCells:
    warmth = np.zeros(where.shape, WARM_CELL)
    for field, layer in _WARM_LAYERS.items():
        if layer in cells.slots:
            warmth[field] = cells.layer(layer)[region.slices] * where
    return warmth


def paint(cells: Cells, region: Region, where: Mask, ids: NDArray[np.uint8]) -> None:
    """`Cells.paint` a tile at a time, which leaves asleep the tiles that it does not change."""
    for tile in region.tiles(PERIOD):
        part = tile.slices_in(region)
        cells.paint(tile, where[part], ids[part])


def lay(cells: Cells, region: Region, patch: Patch, warmth: WarmCells | None = None) -> None:
    """Writes a patch over the grid."""
    where, matter = patch.ids > 0, cells.matter[region.slices]
    paint(cells, region, where, patch.ids)
    np.copyto(matter, matter & ~_SHADE_BITS | patch.shades.astype(np.uint32) << SHADE_SHIFT, where=where)
    if patch.art.any():
        np.copyto(cells.layer(ART)[region.slices], patch.art, where=where)
    for field, layer in _WARM_LAYERS.items():
        if warmth is not None and warmth[field][where].any():
            np.copyto(cells.layer(layer)[region.slices], warmth[field], "unsafe", where)


def scatter(cells: Cells, patch: Patch, xs: Indices, ys: Indices, warmth: WarmCells | None = None) -> bool:
    """Lays a patch's cells, in reading order, each in the air at or near its own place. It lays all, or none."""
    around = bounding(xs, ys).grown(_SPILL_CELLS)
    if (region := around.clipped(cells.region)).empty:
        return False
    inner = region.moved(-around.x, -around.y)
    free = np.zeros((around.height, around.width), np.bool_)
    free[inner.slices] = cells.kinds(region) == AIR
    if (places := _find_room(free, ys - around.y, xs - around.x)) is None:
        return False
    laid, filled = Patch.blank(around.width, around.height), patch.ids > 0
    laid.ids[places], laid.shades[places], laid.art[places] = patch.ids[filled], patch.shades[filled], patch.art[filled]
    heat = np.zeros(laid.ids.shape, WARM_CELL)
    if warmth is not None:
        heat[places] = warmth[filled]
    lay(cells, region, laid.only(inner, laid.ids[inner.slices] > 0), heat[inner.slices])
    return True


def _find_room(free: Mask, rows: Indices, columns: Indices) -> tuple[Indices, Indices] | None:
    placed = np.zeros(len(rows), np.bool_)
    placed[np.unique(rows * free.shape[1] + columns, return_index=True)[1]] = True
    placed &= free[rows, columns]
    free[rows[placed], columns[placed]] = False
    for nth in np.flatnonzero(~placed).tolist():
        x, y = int(columns[nth]), int(rows[nth])
        if (room := next(((y + dy, x + dx) for dx, dy in _NEAREST_FIRST if free[y + dy, x + dx]), None)) is None:
            return None
        free[room] = False
        rows[nth], columns[nth] = room
    return rows, columns
