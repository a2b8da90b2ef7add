"""Tiling textures and edge colours, for painted ground that looks like a game's."""

import base64
import binascii
from collections.abc import Callable
from functools import lru_cache
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from scenes.io import image_files
from scenes.picture.color import Rgb, color_of, mix, pack, unpack
from sim.base.colors import OPAQUE, pixel_of, rgb_of
from sim.base.errors import InputError
from sim.base.units import Region
from sim.cells.arena import Scratch
from sim.cells.bounds import BY_MATERIAL, Bounds, some_of, up_to
from sim.cells.cell import kind_at, material_at, place, properties_at
from sim.cells.grid import STATIC, Grid
from sim.cells.layers import ART, NO_SLOT
from sim.cells.shades import fresh_shades
from sim.jit.arrays import Array2D
from sim.jit.kernel import helper, kernel, routine
from sim.world.record import WorldRecord, find_slot, grid_of, present, table
from sim.world.world import World

Light = NDArray[np.float64]

MAX_SIDE = 1024

# Where air makes an edge, and how fully.
_EDGE_CELLS = ((0, -1, 1.0), (0, -2, 1.0), (0, -3, 0.6), (0, 1, 1.0), (-1, 0, 1.0), (1, 0, 1.0))
_NO_EDGE = -1
_MOST_TEXELS = 256 * MAX_SIDE**2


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


def _tiles(world: World) -> list[NDArray[np.float32]]:
    """Each material's, which is empty if it has neither a texture nor an edge."""
    return [
        (tile_of(each.texture, each.color) if each.texture else _rgb(each.color)[None, None])
        if each.kind == "static" and (each.texture or each.edge_color)
        else np.zeros((0, 0, 3), np.float32)
        for each in world.settings.materials.values()
    ]


def _skins(world: World) -> list[tuple[int, ...]]:
    tiles, edges = _tiles(world), (each.edge_color for each in world.settings.materials.values())
    starts = accumulate((tile.size // 3 for tile in tiles), initial=0)
    return [
        (start, *tile.shape[:2], pixel_of(edge) & ~OPAQUE if edge else _NO_EDGE)
        for start, tile, edge in zip(starts, tiles, edges, strict=False)
    ]


_SKINS = Scratch(
    "picture.skins",
    np.dtype([(name, np.int64) for name in ("start", "height", "width", "edge")]),
    _skins,
    Bounds(
        BY_MATERIAL,
        {"start": (0, _MOST_TEXELS), "height": (0, MAX_SIDE), "width": (0, MAX_SIDE), "edge": (_NO_EDGE, 0xFFFFFF)},
    ),
)
_TEXELS = Scratch(
    "picture.texels",
    (np.float32, 3),
    lambda world: np.concatenate(_tiles(world), axis=None),
    Bounds(up_to(_MOST_TEXELS), (0, 512)),
)
_SKINNED = Scratch(
    "picture.skinned", np.int64, lambda world: np.flatnonzero([tile.size for tile in _tiles(world)]), some_of(STATIC)
)


@kernel
def apply_textures(world: WorldRecord, left: int, top: int, pixels: Array2D[np.uint32]) -> None:
    """Recolours painted cells, and keeps their lighting. Imported artwork is left alone."""
    if not len(present(world, table(world, _SKINNED))):
        return
    grid, art, skins, texels = grid_of(world), find_slot(world, ART), table(world, _SKINS), table(world, _TEXELS)
    for y in range(top, top + pixels.shape[0]):
        for x in range(left, left + pixels.shape[1]):
            skin = skins[material_at(grid, x, y)]
            if skin.width and (art == NO_SLOT or not grid.wide[art, place(grid, x, y)]):
                texel = texels[skin.start + y % skin.height * skin.width + x % skin.width]
                color = float(texel[0]), float(texel[1]), float(texel[2])
                if skin.edge != _NO_EDGE:
                    color = mix(color, unpack(skin.edge), _edge_share(grid, x, y))
                lit, plain = unpack(pixels[y - top, x - left]), color_of(properties_at(grid, x, y))
                pixels[y - top, x - left] = pack(
                    (_relit(color, lit, plain, 0), _relit(color, lit, plain, 1), _relit(color, lit, plain, 2))
                )


@routine
def are_skins_whole(world: WorldRecord) -> bool:
    """Whether each has all its texels, which those of a level file need not."""
    whole = True
    for skin in table(world, _SKINS):
        fits = skin.height > 0 and skin.start + skin.height * skin.width <= len(table(world, _TEXELS))
        whole &= fits or not skin.width
    return whole


@helper
def _edge_share(grid: Grid, x: int, y: int) -> float:
    share = 0.0
    for dx, dy, strength in _EDGE_CELLS:
        share = max(share, strength * (kind_at(grid, x + dx, y + dy) != STATIC))
    return share


@helper
def _relit(color: Rgb, lit: Rgb, plain: Rgb, channel: int) -> float:
    return (color[channel] + 8) * (lit[channel] + 8) / (plain[channel] + 8) - 8


def _rgb(color: str) -> NDArray[np.float32]:
    return np.array(rgb_of(color), np.float32)
