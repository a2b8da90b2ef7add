"""Tiling textures and edge colours, for painted ground that looks like a game's."""

import base64
import binascii
from collections.abc import Callable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from scenes.io import image_files
from sim.base.errors import InputError
from sim.base.units import Region
from sim.cells.grid import KIND_MASK, MARGIN_X, MARGIN_Y, STATIC
from sim.cells.layers import ART
from sim.cells.shades import fresh_shades
from sim.model.material import Material
from sim.world.world import World

Light = NDArray[np.float64]

MAX_SIDE = 1024

# Where air makes an edge, and how fully.
_EDGE_CELLS = {(0, -1): 1, (0, -2): 1, (0, -3): 0.6, (0, 1): 1, (-1, 0): 1, (1, 0): 1}


def _blocks(width: int, height: int, mortar: float) -> Light:
    """Courses of blocks, each row half a block along, and each block a little lighter or darker."""
    y, x = np.indices((4 * height, 4 * width))
    x = (x + y // height % 2 * (width // 2)) % (4 * width)
    tone = 0.9 + 0.2 * fresh_shades(Region(0, 0, 4, 4))[y // height, x // width] / 0xF00
    return np.where((y % height == height - 1) | (x % width == 0), mortar, tone + 0.1 * (y % height == 0))


def _cobbles() -> Light:
    """The gaps between the cells of a tiling Voronoi diagram."""
    y, x = np.indices((48, 48))
    rows, columns = np.indices((6, 6)) * 8 + np.array([fresh_shades(Region(0, top, 6, 6)) >> 9 for top in (0, 9)])
    across, down = ((axis[..., None] - centres.ravel() + 24) % 48 - 24 for axis, centres in ((x, columns), (y, rows)))
    nearest = np.sort(np.hypot(across, down), axis=2)
    return np.where(nearest[..., 1] - nearest[..., 0] < 1.1, 0.62, 1.14 - 0.04 * nearest[..., 0])


def _strata() -> Light:
    y, x = np.indices((64, 64))
    band = (y + np.round(2 * np.sin(x * np.pi / 32)).astype(int)) % 64 // 4
    return 0.84 + 0.3 * fresh_shades(Region(0, 0, 16, 1))[0, band] / 0xF00


PATTERNS: dict[str, Callable[[], Light]] = {
    "bricks": lambda: _blocks(10, 5, 0.66),
    "planks": lambda: _blocks(36, 5, 0.7),
    "cobbles": _cobbles,
    "strata": _strata,
}


def embed(data: bytes) -> str:
    """An image file as a material's `texture`."""
    tile_of(text := base64.b64encode(data).decode(), "#ffffff")
    return text


@lru_cache(maxsize=64)
def tile_of(texture: str, color: str) -> NDArray[np.float32]:
    """RGB. A pattern takes the material's colour, and an image has its own."""
    if texture.casefold() in PATTERNS:
        return (PATTERNS[texture.casefold()]()[..., None] * _rgb(color)).astype(np.float32)
    try:
        rgba = image_files.decode(base64.b64decode(texture, validate=True))
    except (binascii.Error, ValueError):
        raise InputError(f"a texture is one of {', '.join(PATTERNS)}, or an image file in base64") from None
    if max(rgba.shape) > MAX_SIDE:
        raise InputError(f"a texture is at most {MAX_SIDE:,} pixels a side")
    alpha = rgba[..., 3:] / 255
    return (rgba[..., :3] * alpha + _rgb(color) * (1 - alpha)).astype(np.float32)


def apply_textures(world: World, region: Region, packed: NDArray[np.uint32]) -> None:
    """Recolours the painted cells of a region, and keeps their lighting. Imported artwork is left alone."""
    cells, table, rgba = world.cells, world.settings.materials, packed[..., None].view(np.uint8)
    for number in np.flatnonzero(cells.grid.seen).tolist():
        material = table[table.names[number]]
        if material.kind == "static" and (material.texture or material.edge_color):
            where = cells.material[region.slices] == number
            if ART in cells.slots:
                where &= cells.layer(ART)[region.slices] == 0
            rows, columns = np.nonzero(where)
            colors = _colors(world, material, columns + region.x, rows + region.y)
            light = (rgba[rows, columns, :3] + np.float32(8)) / (_rgb(material.color) + 8)
            rgba[rows, columns, :3] = ((colors + 8) * light - 7.5).clip(0, 255)


def _colors(world: World, material: Material, x: NDArray[np.intp], y: NDArray[np.intp]) -> NDArray[np.float32]:
    tile = tile_of(material.texture, material.color) if material.texture else _rgb(material.color)[None, None]
    colors = tile[y % tile.shape[0], x % tile.shape[1]]
    if material.edge_color:
        grid, share = world.cells.grid, np.zeros(len(x), np.float32)
        places = (y + MARGIN_Y) * grid.pitch + x + MARGIN_X
        for (dx, dy), strength in _EDGE_CELLS.items():
            np.maximum(
                share,
                np.float32(strength) * (grid.state[places + dy * grid.pitch + dx] & KIND_MASK != STATIC),
                out=share,
            )
        colors += share[:, None] * (_rgb(material.edge_color) - colors)
    return colors


def _rgb(color: str) -> NDArray[np.float32]:
    return np.array(list(bytes.fromhex(color[1:])), np.float32)
