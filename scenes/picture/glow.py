"""The light that fire, lava and all that is hot throw around them."""

import numpy as np
from numpy.typing import NDArray

from scenes.picture.color import pack, unpack
from sim.cells.arena import Scratch, shaped
from sim.cells.bounds import BY_MATERIAL, Bounds
from sim.cells.cell import material_at, place
from sim.cells.grid import LIQUID, Grid
from sim.cells.layers import NO_SLOT, PER_KELVIN, TEMPERATURE
from sim.jit.arrays import Array2D, Array3D
from sim.jit.bits import signed
from sim.jit.kernel import helper, kernel, routine
from sim.physics.heat.units import VISIBLE
from sim.world.record import WorldRecord, arena_of, find_slot, grid_of, table
from sim.world.world import World

_RADIUS = 5
REACH = 2 * _RADIUS

# The three channels are blurred at once, as fields of one integer. Each holds 127 times the filter's total weight.
_FIELD = 21
_WEIGHT = (2 * _RADIUS + 1) ** 4
_STRENGTH = 2.6

# Hot matter shines in steps of one dull orange.
_EMBER = 8 | 3 << _FIELD | 1 << 2 * _FIELD
_DIMS_AT = 0.8  # of its own temperature, under which a glowing material shines only as any hot one does
_STEPS, _A_STEP = 13, 60 * PER_KELVIN

_TILE = 256


def _emissions(world: World) -> NDArray[np.int64]:
    """The light of each material id."""
    records = world.settings.materials.records
    channels = ((records[name] * records["glow"] // 2).astype(np.int64) for name in ("red", "green", "blue"))
    return sum((channel << _FIELD * nth for nth, channel in enumerate(channels)), np.zeros(len(records), np.int64))


_EMITTED, _WORK = (
    Scratch("picture.emitted", np.int64, _emissions, Bounds(BY_MATERIAL, (0, 128 << 2 * _FIELD))),
    Scratch("picture.glow", np.int64),
)


@kernel
def add_glow(world: WorldRecord, left: int, top: int, pixels: Array2D[np.uint32]) -> None:
    grid, emitted, heat = grid_of(world), table(world, _EMITTED), find_slot(world, TEMPERATURE)
    glows = heat != NO_SLOT
    for material in range(world.material_count):
        glows |= grid.seen[material] != 0 and emitted[material] != 0
    for y in range(0, pixels.shape[0] * glows, _TILE):
        for x in range(0, pixels.shape[1], _TILE):
            tile = pixels[y : y + _TILE, x : x + _TILE]
            work = shaped(arena_of(world), _WORK, (2, tile.shape[0] + 2 * REACH, tile.shape[1] + 2 * REACH))
            _light_tile(grid, emitted, heat, left + x, top + y, work, tile)


@routine
def _light_tile(
    grid: Grid,
    emitted: NDArray[np.int64],
    heat: int,
    left: int,
    top: int,
    work: Array3D[np.int64],
    pixels: Array2D[np.uint32],
) -> None:
    """`work` is two planes, `REACH` larger than `pixels` on every side. `heat` is the slot of the temperature."""
    light, spare, any_light = work[0], work[1], 0
    for row in range(light.shape[0]):
        for column in range(light.shape[1]):
            light[row, column] = _light_at(grid, emitted, heat, left + column - REACH, top + row - REACH)
            any_light |= light[row, column]
    if any_light:
        for _ in range(2):
            _blur_across(light, spare)
            _blur_down(spare, light)
        for row in range(pixels.shape[0]):
            for column in range(pixels.shape[1]):
                here = light[row, column]
                if here:
                    red, green, blue = unpack(pixels[row, column])
                    pixels[row, column] = pack((_shine(red, here, 0), _shine(green, here, 1), _shine(blue, here, 2)))


@helper
def _light_at(grid: Grid, emitted: NDArray[np.int64], heat: int, x: int, y: int) -> int:
    material = material_at(grid, x, y)
    temperature = 0 if heat == NO_SLOT or not material else signed(grid.wide[heat, place(grid, x, y)])
    cooled = temperature < grid.materials[material].temperature * (_DIMS_AT * PER_KELVIN)
    if not temperature or (emitted[material] and not (cooled and grid.materials[material].kind >= LIQUID)):
        return emitted[material]
    return min(max(temperature - VISIBLE, 0) // _A_STEP, _STEPS) * _EMBER


@helper
def _blur_across(source: NDArray[np.int64], target: NDArray[np.int64]) -> None:
    """Each sum lands at the first of its cells, which moves the light back by the border's width in all."""
    for row in range(source.shape[0]):
        total = 0
        for column in range(source.shape[1] - 1, -1, -1):
            total += source[row, column] - (
                source[row, column + REACH + 1] if column + REACH + 1 < source.shape[1] else 0
            )
            target[row, column] = total


@helper
def _blur_down(source: NDArray[np.int64], target: NDArray[np.int64]) -> None:
    rows = source.shape[0]
    for row in range(rows - 1, -1, -1):
        for column in range(source.shape[1]):
            below = target[row + 1, column] if row + 1 < rows else 0
            target[row, column] = (
                below + source[row, column] - (source[row + REACH + 1, column] if row + REACH + 1 < rows else 0)
            )


@helper
def _shine(value: float, light: int, channel: int) -> float:
    share = (light >> _FIELD * channel & (1 << _FIELD) - 1) * (_STRENGTH / (_WEIGHT * 127))
    return value + (255 - value) * share / (1 + 1.6 * share) * (1 - value / 400)
