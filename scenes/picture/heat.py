"""Shows heat: hot matter glows from red to white, and fuel chars as it burns."""

from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from scenes.picture.cells import sky_at
from scenes.picture.color import Rgb, mix, pack, unpack
from scenes.picture.flames import paint_flames
from sim.actors.bodies.body import Body
from sim.actors.bodies.lattice import lattice_of, sampled, unpacked
from sim.actors.bodies.warmth import WARM_CELL
from sim.base.units import Region
from sim.cells.arena import Scratch
from sim.cells.bounds import FLAG, Bounds, Rows
from sim.cells.cell import amount_at, kind_at, place, properties_at
from sim.cells.grid import FIRE, FULL, GAS, LIQUID, Grid, index
from sim.cells.layers import NO_SLOT, PER_KELVIN, TEMPERATURE
from sim.cells.properties import PROPERTIES
from sim.jit.arrays import Array2D
from sim.jit.bits import between, first, rest, scramble, signed
from sim.jit.kernel import helper, kernel, routine
from sim.jit.lanes import LANES, load
from sim.model.materials import MaterialTable
from sim.model.version import Trait
from sim.physics.burning import BURN, EMBER, LIT, SPENT
from sim.physics.heat.units import VISIBLE
from sim.world.record import WorldRecord, find_slot, grid_of, may_hold, table

_RAMP = np.array([(70, 14, 12), (176, 34, 16), (246, 92, 22), (255, 170, 48), (255, 232, 140), (255, 252, 236)], float)
_DULL, _WHITE = VISIBLE / PER_KELVIN, 2_300.0
_CHAR = (34.0, 27.0, 28.0)

_FIRE = Scratch(
    "picture.fire",
    np.bool_,
    lambda world: [world.settings.has("fire", each) for each in (Trait.THERMAL, Trait.BREATHES)],
    Bounds(Rows(2, 2), FLAG),
)


@routine
def paint_heat(world: WorldRecord, left: int, top: int, pixels: Array2D[np.uint32], is_plain: bool) -> None:
    """In the plain picture, gas and flames have been painted as cells over the sky."""
    heat, burn = find_slot(world, TEMPERATURE), find_slot(world, BURN)
    if heat != NO_SLOT or burn != NO_SLOT:
        _paint(grid_of(world), heat, burn, table(world, _FIRE)[1], world.tick, left, top, pixels, is_plain)
    if may_hold(world, FIRE) and (table(world, _FIRE)[0] or not is_plain):
        paint_flames(grid_of(world), burn, left, top, pixels, is_plain)


def paint_warm_body(
    body: Body, materials: MaterialTable, part: Region, region: Region, pixels: NDArray[np.uint32]
) -> None:
    if body.warmth:
        cells = unpacked(body)
        if cells["temperature"].max() > VISIBLE or cells["burn"].any():
            ids = sampled(body, lattice_of(body, materials).ids, part, np.uint8(0))
            seen = sampled(body, cells, part, np.zeros((), WARM_CELL))
            view = pixels[part.slices_in(region)]
            _paint_body(materials.records, ids, seen, part.x, part.y, tinted := np.array(view))
            view[:] = tinted


def glowing(colors: NDArray[np.float64], kelvins: NDArray[np.float64]) -> NDArray[np.float64]:
    """Rows of red, green and blue, as they look at some temperatures."""
    heat = np.maximum((kelvins - _DULL) / (_WHITE - _DULL), 0)
    glow = np.stack([np.interp(0.1 + 0.9 * heat, np.linspace(0, 1, len(_RAMP)), each) for each in _RAMP.T], axis=1)
    return colors + (glow - colors) * np.minimum(4.5 * heat, 0.92)[:, None]


@helper
def _paint(
    grid: Grid,
    heat: int,
    burn: int,
    embers: bool,
    tick: int,
    left: int,
    top: int,
    pixels: Array2D[np.uint32],
    wisps: bool,
) -> None:
    for row in range(pixels.shape[0]):
        for start in range(0, pixels.shape[1], LANES):
            at, y = index(grid, left + start, top + row), top + row
            cells = 0 if heat == NO_SLOT else load(grid.wide[heat], at) > VISIBLE
            cells |= 0 if burn == NO_SLOT else load(grid.narrow[burn], at) != 0
            cells &= between(0, pixels.shape[1] - start)
            while cells:
                column, cells = start + first(cells), rest(cells)
                x, under = left + column, unpack(pixels[row, column])
                spent = 0 if burn == NO_SLOT else signed(grid.narrow[burn, place(grid, x, y)])
                if wisps and spent and kind_at(grid, x, y) == GAS and not properties_at(grid, x, y).flammability:
                    pixels[row, column] = pack(mix(under, sky_at(grid, y), (spent / SPENT) ** 4))
                elif kind_at(grid, x, y) >= LIQUID:
                    temperature = 0 if heat == NO_SLOT else signed(grid.wide[heat, place(grid, x, y)])
                    luck = scramble((y << 20 | x) ^ (tick + x + 2 * y) // 4 << 40 if spent & LIT else y << 20 | x)
                    over = _heated(under, properties_at(grid, x, y), temperature / PER_KELVIN, spent, luck)
                    if embers and spent & (LIT | EMBER) == EMBER:
                        over = mix(over, _ramp(0.3), 0.25 + (scramble(luck ^ (tick + 3 * x) // 12) & 255) / 400)
                    pixels[row, column] = pack(mix(under, over, np.sqrt(min(amount_at(grid, x, y) / FULL, 1.0))))


@kernel
def _paint_body(
    records: Annotated[NDArray[Any], PROPERTIES],
    ids: Array2D[np.uint8],
    cells: Annotated[Array2D[Any], WARM_CELL],
    left: int,
    top: int,
    pixels: Array2D[np.uint32],
) -> None:
    for row in range(pixels.shape[0]):
        for column in range(pixels.shape[1]):
            if ids[row, column]:
                cell, luck = cells[row, column], scramble((top + row) << 20 ^ left + column)
                under, kelvin = unpack(pixels[row, column]), cell.temperature / PER_KELVIN
                pixels[row, column] = pack(_heated(under, records[ids[row, column]], kelvin, signed(cell.burn), luck))


@routine
def _heated(color: Rgb, material: Any, kelvin: float, burn: int, luck: int) -> Rgb:
    flicker, spent = (luck & 255) / 255 - 0.5, (burn & SPENT) / SPENT
    if material.glow > 0.5 and material.temperature:  # it is painted as it looks when fresh
        return mix(color, _ramp(0.04), min(max(1 - kelvin / material.temperature, 0.0) * (1.7 + flicker), 0.8))
    if burn and material.kind != LIQUID:
        color = mix(color, _CHAR, min(0.35 + spent, 0.9))
    if burn & LIT:
        return mix(color, _ramp(0.62 - 0.42 * spent + 0.4 * flicker), min(max((kelvin - 330) / 280, 0.0), 0.92))
    heat = max((kelvin - _DULL) / (_WHITE - _DULL), 0.0)
    return mix(color, _ramp(0.1 + 0.9 * heat + 0.05 * flicker), min(4.5 * heat, 0.92))


@helper
def _ramp(share: float) -> Rgb:
    along = min(max(share, 0.0), 0.999) * (len(_RAMP) - 1)
    low, high = int(along), int(along) + 1
    under, over = (_RAMP[low, 0], _RAMP[low, 1], _RAMP[low, 2]), (_RAMP[high, 0], _RAMP[high, 1], _RAMP[high, 2])
    return mix(under, over, along - low)
