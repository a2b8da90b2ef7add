"""Paints static matter, powder and liquid over the background, from a table of each material's tones."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from scenes.picture.color import color_of, lit, pack
from scenes.picture.scenery.background import Patch, was_ground
from scenes.picture.scenery.pixels import blend, dimmed
from scenes.picture.scenery.tables import GROUND
from scenes.picture.terrain import MOTTLE
from sim.base.colors import OPAQUE
from sim.base.limits import MAX_MATERIALS
from sim.cells.arena import Scratch, is_made, shaped
from sim.cells.grid import (
    AMOUNT_SHIFT,
    FULL,
    KIND_MASK,
    LIQUID,
    MATERIAL_MASK,
    POWDER,
    SHADE_SHIFT,
    SHADES,
    STATIC,
    Grid,
    index,
)
from sim.cells.layers import ART, NO_SLOT
from sim.jit.arrays import Array2D
from sim.jit.bits import between, first, rest, scramble, signed
from sim.jit.kernel import helper, routine
from sim.jit.lanes import LANES, load
from sim.physics.liquid.drops import VELOCITY
from sim.physics.liquid.standing import falling_lanes
from sim.world.record import WorldRecord, arena_of, find_slot, grid_of, table

FOAM = 0xFFFFF8EB
_STEPS = 64  # of light, from a material's own colour to black or to twice as bright
_CRUST, _MOLTEN = 0xFF1C1A34, 0xFF78E0FF

_TONES = Scratch("scenery.tones", (np.uint32, 2 * _STEPS))
_TRAITS = Scratch("scenery.traits", np.dtype([(name, np.int32) for name in ("grain", "opacity", "molten")]))


class _Palette(NamedTuple):
    tones: Array2D[np.uint32]
    traits: NDArray[np.void]  # `grain` is out of 64, and `opacity` of 256
    mottle: Array2D[np.float32]


@routine
def paint_matter(world: WorldRecord, patch: Patch) -> None:
    grid, palette, (height, width) = grid_of(world), _palette(world), patch.pixels.shape
    art, has_speed = find_slot(world, ART), find_slot(world, VELOCITY) != NO_SLOT
    for row in range(height):
        for start in range(0, width, LANES):
            x, y, pixels = patch.left + start, patch.top + row, patch.pixels[row, start:]
            kinds, inside = load(grid.state, index(grid, x, y)) & KIND_MASK, between(0, width - start)
            solid, liquid = (kinds >= POWDER) & inside, (kinds == LIQUID) & inside
            if solid:
                _paint_solid(grid, palette, art, x, y, solid, pixels)
            if liquid:
                _paint_liquid(grid, palette, x, y, liquid, falling_in(grid, has_speed, x, y), pixels)


@routine
def paint_rims(world: WorldRecord, patch: Patch) -> None:
    """Darkens what is left beside ground that has gone."""
    grid, (height, width) = grid_of(world), patch.pixels.shape
    for row in range(height if len(table(world, GROUND)) else 0):
        for start in range(0, width, LANES):
            x, y = patch.left + start, patch.top + row
            static = ((load(grid.state, index(grid, x, y)) & KIND_MASK) == STATIC) & between(0, width - start)
            exposed = 0
            for reach in range(1, 4 if static else 0):
                exposed |= _open_beside(grid, x, y, reach)
            if static & exposed:
                near = 0
                for reach, light in ((1, 140), (2, 172), (3, 216)):
                    ring = _dug(world, x - reach, y) | _dug(world, x + reach, y)
                    ring |= _dug(world, x, y - reach) | _dug(world, x, y + reach)
                    cells, near = static & ring & ~near, near | ring
                    while cells:
                        column, cells = start + first(cells), rest(cells)
                        patch.pixels[row, column] = dimmed(patch.pixels[row, column], light)


@helper
def falling_in(grid: Grid, has_speed: bool, x: int, y: int) -> int:
    """The liquid among 64 cells that falls. Only the versions that keep speeds say, and under others it is thin."""
    liquid, below = _kinds(grid, x, y) == LIQUID, _kinds(grid, x, y + 1) < LIQUID
    if has_speed:
        return falling_lanes(grid, x, y) | (liquid & below)
    return liquid & (below | ((_kinds(grid, x - 2, y + 1) < LIQUID) & (_kinds(grid, x + 2, y + 1) < LIQUID)))


@helper
def _kinds(grid: Grid, x: int, y: int) -> Any:
    return load(grid.state, index(grid, x, y)) & KIND_MASK


@helper
def _open(grid: Grid, x: int, y: int) -> int:
    """The cells of the world, among 64, that are not solid."""
    return (_kinds(grid, x, y) < POWDER) & between(-x, grid.width - x) if 0 <= y < grid.height else 0


@helper
def _open_beside(grid: Grid, x: int, y: int, reach: int) -> int:
    across = _open(grid, x - reach, y) | _open(grid, x + reach, y)
    return across | _open(grid, x, y - reach) | _open(grid, x, y + reach)


@routine
def _dug(world: WorldRecord, x: int, y: int) -> int:
    return _open(grid_of(world), x, y) & was_ground(world, x, y)


@helper
def _palette(world: WorldRecord) -> _Palette:
    arena = arena_of(world)
    is_new = not is_made(arena, _TONES)
    tones, traits = shaped(arena, _TONES, (MAX_MATERIALS,)), shaped(arena, _TRAITS, (MAX_MATERIALS,))
    for nth in range(world.material_count * is_new):
        material, own = grid_of(world).materials[nth], traits[nth]
        own.grain, own.opacity, own.molten = int(material.grain * 64), int(material.opacity * 256), material.glow > 0.5
        for step in range(2 * _STEPS):
            tones[nth, step] = pack(lit(color_of(material), step / _STEPS - 1))
    return _Palette(tones, traits, table(world, MOTTLE))


@helper
def _shade(matter: int) -> int:
    """From -15 to 15."""
    return 2 * (matter >> SHADE_SHIFT & SHADES - 1) - (SHADES - 1)


@helper
def _paint_solid(
    grid: Grid, palette: _Palette, art: int, x: int, y: int, cells: int, pixels: NDArray[np.uint32]
) -> None:
    at, mottle, static = index(grid, x, y), palette.mottle[y & 255], _kinds(grid, x, y) == STATIC
    above, higher, left = _open(grid, x, y - 1), _open(grid, x, y - 2), _open(grid, x - 1, y)
    below, lower, right = _open(grid, x, y + 1), _open(grid, x, y + 2), _open(grid, x + 1, y)
    edged, drawn = above | higher | left | below | lower | right, 0 if art == NO_SLOT else load(grid.wide[art], at) != 0
    while cells:
        lane, cells = first(cells), rest(cells)
        matter, own = signed(grid.matter[np.uint64(at + lane)]), np.uint64(lane)
        traits, is_static = palette.traits[matter & MATERIAL_MASK], static >> lane & 1
        rough = 9 * _shade(matter) + int(307 * mottle[(x + lane) & 255]) if is_static else 18 * _shade(matter)
        light = _STEPS - 2 + (rough * traits.grain >> 10)
        if edged >> lane & 1 and is_static:
            light += 21 * (above >> lane & 1) + 7 * (higher >> lane & 1) + 8 * (left >> lane & 1)
            light -= 14 * (below >> lane & 1) + 5 * (lower >> lane & 1) + 8 * (right >> lane & 1)
        else:
            light += 8 * (above >> lane & 1)
        color = signed(palette.tones[matter & MATERIAL_MASK, np.uint64(light)])
        if drawn >> lane & 1:
            pixels[own] = grid.wide[art, at + lane] | OPAQUE
        else:
            pixels[own] = color if traits.opacity == 256 else blend(pixels[own], color, traits.opacity)


@helper
def _paint_liquid(
    grid: Grid, palette: _Palette, x: int, y: int, cells: int, falling: int, pixels: NDArray[np.uint32]
) -> None:
    at, bare, shallow = index(grid, x, y), _kinds(grid, x, y - 1) < LIQUID, _kinds(grid, x, y - 2) < LIQUID
    top = bare | shallow | (_kinds(grid, x, y - 3) < LIQUID)
    while cells:
        lane, cells = first(cells), rest(cells)
        matter, own = signed(grid.matter[np.uint64(at + lane)]), np.uint64(lane)
        traits = palette.traits[matter & MATERIAL_MASK]
        color = signed(palette.tones[matter & MATERIAL_MASK, np.uint64(_STEPS + (_shade(matter) * traits.grain >> 6))])
        opacity = traits.opacity + ((256 - traits.opacity) * 150 >> 8)
        if traits.molten:
            color = _molten(palette, color, x + lane, y, matter, top >> lane & 1, falling >> lane & 1)
        elif falling >> lane & 1:
            streak = _streak(grid, x + lane, y)
            color = blend(color, FOAM, streak * (300 - traits.opacity) >> 7)
            opacity = min(opacity - 50 + streak, 256) if traits.opacity < 220 else opacity
        elif top >> lane & 1:
            shine = 118 if bare >> lane & 1 else 44 if shallow >> lane & 1 else 16
            color = blend(color, FOAM, shine * (380 - traits.opacity) >> 8)
        if (top | falling) >> lane & 1:
            fill = min(matter >> AMOUNT_SHIFT, FULL) * 256 // FULL
            opacity = opacity * (fill if bare >> lane & 1 and not falling >> lane & 1 else 128 + fill // 2) >> 8
        pixels[own] = blend(pixels[own], color, opacity)


@helper
def _streak(grid: Grid, x: int, y: int) -> int:
    """From 0 to 128. Shades travel with the cells, so one that is drawn out along its column falls with them."""
    total = 0
    for step in range(5):
        total += signed(grid.matter[index(grid, x, y + step)]) >> SHADE_SHIFT & SHADES - 1
    return min(max(2 * total - 70 + (scramble(x) & 63), 0), 128)


@helper
def _molten(palette: _Palette, color: int, x: int, y: int, matter: int, is_top: int, is_falling: int) -> int:
    """Plates of crust, with bright cracks between them. They are thickest on top, and a stream has none."""
    plate = palette.mottle[y * 5 & 255, x * 3 & 255] + _shade(matter) / 50 + 0.6 * is_top
    if is_falling or plate < -0.4:
        return blend(color, _MOLTEN, 40 + 5 * max(_shade(matter), 0))
    return blend(color, _CRUST, 170 if is_top else 84) if plate > 0.55 else color
