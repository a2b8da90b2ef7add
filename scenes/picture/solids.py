"""Paints deformable solids on the same lattice as the cells."""

import numpy as np
from numpy.typing import NDArray

from scenes.picture import textures
from scenes.picture.bodies import EDGE_LIGHT
from scenes.picture.cells import MOTTLE
from scenes.picture.heat import glowing
from sim.actors.solids.raster import NO_OWNER
from sim.actors.solids.state import ACROSS, UNBONDED, SolidCells
from sim.base.colors import rgb_of
from sim.base.units import Region
from sim.cells.grid import SHADES
from sim.cells.layers import PER_KELVIN
from sim.model.material import Material
from sim.physics.heat.units import VISIBLE
from sim.world.world import World

_BORDER = 2
_WARMTH = np.array([1.1, 1.0, 0.75])
_CRACK_LIGHT, _DAMAGE_LIGHT, _PIN_LIGHT = -0.4, -0.3, -0.3
_FIBRE_LIGHT = 0.11
_EMBERS = np.array([(255, 138, 30), (205, 48, 20), (255, 200, 90), (120, 34, 20)])

Colors = NDArray[np.float64]


def paint_solids(world: World, region: Region, pixels: NDArray[np.uint32]) -> None:
    """They are lit like terrain, from above on screen, and their grain and texture bend with them."""
    if not world.solids.cells.size:
        return
    owners = world.solids.owners(region.grown(_BORDER))
    rows, columns = np.nonzero(owners[_BORDER:-_BORDER, _BORDER:-_BORDER] != NO_OWNER)
    shown = owners[rows + _BORDER, columns + _BORDER]
    cells, table = world.solids.cells.take(shown), world.cells.grid.materials
    light = _own_light(cells, table["grain"][cells["material"]], table["fibre_ratio"][cells["material"]] > 1)
    for dx, dy, change in EDGE_LIGHT:
        light += change * (owners[rows + _BORDER + dy, columns + _BORDER + dx] == NO_OWNER)
    colors, opacity = _colors(world, shown, cells), table["opacity"][cells["material"]]
    # A crack in something clear catches the light.
    flaws = _CRACK_LIGHT * (cells["cracks"] > 0) + _DAMAGE_LIGHT * cells["damage"].max(axis=1, initial=0)
    colors *= 1 + (light + flaws * (2 * opacity - 1))[:, None] * _WARMTH
    opacity = opacity - flaws * (1 - opacity)
    drawn = cells["art"] != 0
    colors[drawn], opacity[drawn] = np.ascontiguousarray(cells["art"][drawn])[:, None].view(np.uint8)[:, :3], 1
    if world.solids.hold_heat and (hot := world.solids.warmth["temperature"][shown] > VISIBLE).any():
        colors[hot] = glowing(colors[hot], world.solids.warmth["temperature"][shown][hot] / PER_KELVIN)
    lit = cells["burning"] > 0
    colors[lit], opacity[lit] = _EMBERS[(cells["shade"][lit] + cells["burning"][lit] // 4) % len(_EMBERS)], 1
    rgb = pixels[..., None].view(np.uint8)[..., :3]
    rgb[rows, columns] = (rgb[rows, columns] + (colors - rgb[rows, columns]) * opacity[:, None] + 0.5).clip(0, 255)


def _own_light(cells: SolidCells, grain: Colors, fibrous: NDArray[np.bool_]) -> Colors:
    column, row, flat = cells["column"].astype(np.intp), cells["row"].astype(np.intp), cells["fibres"] == ACROSS
    along, across = np.where(flat, column, row), np.where(flat, row, column)
    streaks = MOTTLE[across * 37 & 255, along // 3 & 255]
    speckles = cells["shade"] % SHADES * (2 / (SHADES - 1)) - 1
    light = grain * (0.13 * speckles + 0.3 * MOTTLE[row & 255, column & 255] * ~fibrous)
    return light + _FIBRE_LIGHT * streaks * fibrous + _PIN_LIGHT * (cells["pins"] > 0)


def _colors(world: World, shown: NDArray[np.int32], cells: SolidCells) -> Colors:
    table, colors = world.settings.materials, np.empty((len(cells), 3))
    for number in np.flatnonzero(np.bincount(cells["material"])).tolist():
        material, own = table[table.names[number]], cells["material"] == number
        colors[own] = _fill(material, cells["column"][own], cells["row"][own])
        if material.edge_color:
            colors[own] += _crust(world, shown[own])[:, None] * (rgb_of(material.edge_color) - colors[own])
    return colors


def _fill(material: Material, columns: NDArray[np.uint16], rows: NDArray[np.uint16]) -> Colors:
    if not material.texture:
        return np.array(rgb_of(material.color), np.float64)
    tile = textures.tile_of(material.texture, material.color)
    return tile[rows % tile.shape[0], columns % tile.shape[1]].astype(np.float64)


def _crust(world: World, shown: NDArray[np.int32]) -> Colors:
    """How fully each cell takes the edge colour: on the surface that it was made with, and most thickly on top."""
    sides, cracks = world.solids.sides, world.solids.cells["cracks"]
    bare = np.packbits(sides == UNBONDED, axis=1, bitorder="little")[:, 0] & ~cracks
    on_top, above = np.append(bare & 8 > 0, False), np.append(sides[:, 3], UNBONDED)
    return np.maximum((bare[shown] > 0) | on_top[above[shown]], 0.6 * on_top[above[above[shown]]])
