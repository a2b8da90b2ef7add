"""Pictures for an engine: artwork on transparency, and a mask of materials. One pixel is one cell."""

import io
import json
import math
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from scenes.export.level import materials_in_grid
from scenes.model.scene import Warn
from scenes.picture import cells, textures
from scenes.picture.bodies import body_picture
from sim.actors.bodies.body import Body
from sim.base.colors import pixel_of
from sim.base.units import Region
from sim.cells.grid import AMOUNT_SHIFT, FULL, GAS, LIQUID, POWDER
from sim.cells.layers import ART
from sim.model.look import LayerName
from sim.model.materials import MaterialTable
from sim.world.world import World

Rgba = NDArray[np.uint8]

_TILE = 1024


class Artwork(NamedTuple):
    """For each picture, the part of the world that each of its files shows, by name."""

    whole: Mapping[str, Region]
    terrain: Mapping[str, Region]
    loose: Mapping[str, Region]
    scenery: Mapping[LayerName, Mapping[str, Region]]


def artwork(world: World) -> Rgba:
    """The cells as the editor shows them, without sky, glow or bodies."""
    rgba = _unblended(world)
    for tile in world.cells.region.tiles(_TILE):
        alpha = _alpha(world, tile)
        rgba[tile.slices][..., 3] = alpha
        rgba.view("<u4")[tile.slices][alpha == 0] = 0
    return rgba


def split(rgba: Rgba, world: World, loose: Collection[str]) -> tuple[Rgba, Rgba]:
    """The artwork without the `loose` materials, and with nothing else."""
    is_loose = np.array([name in loose for name in world.settings.materials])[world.cells.material]
    pixels = rgba.view("<u4")[..., 0]
    return _channels(pixels * ~is_loose), _channels(pixels * is_loose)


def _unblended(world: World) -> Rgba:
    """Each cell's own colour: the painter lets no sky through a full cell of an opaque material."""
    grid, (width, height) = world.cells.grid, world.size
    records = grid.materials.copy()
    records["opacity"] = 1
    records["grain"][records["kind"] == GAS] = 0  # in gas, grain varies the opacity
    matter = grid.matter | np.uint32(FULL << AMOUNT_SHIFT) if world.cells.may_hold(LIQUID) else grid.matter
    pixels, cover = np.empty((height, width), np.uint32), np.zeros(width + 2 * cells.SOFTNESS, np.int64)
    art = world.cells.find(ART)
    cells.paint_cells(
        grid._replace(materials=records, matter=matter),
        art,
        world.tick,
        cells.MOTTLE,
        0,
        0,
        cover,
        np.zeros(pixels.shape, np.bool_),
        pixels,
    )
    textures.apply_textures(world.core.record(), 0, 0, pixels)
    return _channels(pixels)


def _alpha(world: World, tile: Region) -> NDArray[np.uint8]:
    """A material's opacity, times how full the cell is. Imported artwork is opaque."""
    opacities = (world.cells.grid.materials["opacity"] * 255).round().astype(np.uint32)
    filled = np.minimum(world.cells.amounts(tile), FULL)
    alpha = ((opacities[world.cells.material[tile.slices]] * filled + (FULL - 1)) // FULL).astype(np.uint8)
    if ART in world.cells.slots:
        alpha[(world.cells.layer(ART)[tile.slices] != 0) & (world.cells.kinds(tile) >= POWDER)] = 255
    return alpha


def mask_colors(world: World, warn: Warn) -> dict[str, str]:
    """Each material's own colour, or the nearest free one if an earlier material has it too."""
    wanted = {name: int(world.settings.materials[name].color[1:], 16) for name in materials_in_grid(world)}
    owners = {color: name for name, color in reversed(wanted.items())}
    for name, color in wanted.items():
        if owners[color] != name:
            wanted[name] = next(color ^ change for change in range(1, 256) if color ^ change not in owners)
            owners[wanted[name]] = name
            warn(f"{name} has the same colour as {owners[color]}, so in the mask it is #{wanted[name]:06x}")
    return {name: f"#{color:06x}" for name, color in wanted.items()}


def mask_png(world: World, warn: Warn) -> bytes:
    """Air is transparent. The text chunk `materials` holds the legend, as JSON."""
    colors, table = mask_colors(world, warn), world.settings.materials
    palette = np.array([pixel_of(colors[name]) if name in colors else 0 for name in table], "<u4")
    return png(_channels(palette[world.cells.material]), {"materials": json.dumps(colors)})


def body_atlas(bodies: Sequence[Body], materials: MaterialTable) -> tuple[Rgba, list[Region]]:
    """Every body, unturned, and its place. The top-left corner of a place is that of the body's `frame`."""
    pictures = [body_picture(body, materials) for body in bodies]
    places = _shelved([(each.shape[1], each.shape[0]) for each in pictures])
    atlas = np.zeros((max(place.bottom for place in places), max(place.right for place in places), 4), np.uint8)
    for picture, place in zip(pictures, places, strict=True):
        atlas[place.slices] = picture
    return atlas, places


def _shelved(sizes: Sequence[tuple[int, int]]) -> list[Region]:
    """Places in rows that make a rough square, tallest first, with a pixel between them."""
    limit = math.isqrt(sum((width + 1) * (height + 1) for width, height in sizes))
    places: dict[int, Region] = {}
    x = y = next_row = 0
    for nth in sorted(range(len(sizes)), key=lambda nth: -sizes[nth][1]):
        if x > limit:
            x, y = 0, next_row
        places[nth] = Region(x, y, *sizes[nth])
        x, next_row = places[nth].right + 1, max(next_row, places[nth].bottom + 1)
    return [places[nth] for nth in range(len(sizes))]


def png(rgba: Rgba, texts: Mapping[str, str] | None = None) -> bytes:
    info, stream = PngInfo(), io.BytesIO()
    for key, text in (texts or {}).items():
        info.add_text(key, text)
    Image.fromarray(rgba).save(stream, "PNG", compress_level=3, pnginfo=info)
    return stream.getvalue()


def _channels(pixels: NDArray[np.uint32]) -> Rgba:
    return pixels.view(np.uint8).reshape(*pixels.shape, 4)
