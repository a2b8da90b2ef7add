"""The survey of a patch and its surroundings in blocks of 4×4 cells, from which light, clouds and foam are worked out.

Nothing in it reaches farther than its margin, which is less than a chunk. So a pixel never depends on the patch that it
is painted in, and a change repaints only the chunks beside it.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from scenes.picture.scenery.background import wall_blocks
from scenes.picture.scenery.ground import BLOCK
from scenes.picture.scenery.matter import falling_in
from scenes.picture.scenery.tables import STYLE
from sim.cells.arena import Scratch, shaped
from sim.cells.bounds import some_of
from sim.cells.cell import place
from sim.cells.grid import AIR, FIRE, GAS, KIND_MASK, LIQUID, MATERIAL_MASK, POWDER, Box, Grid, index
from sim.cells.layers import NO_SLOT, PER_KELVIN, TEMPERATURE
from sim.jit.arrays import Array2D, Array3D
from sim.jit.bits import between, count, first, rest, signed
from sim.jit.kernel import helper, routine
from sim.jit.lanes import LANES, load
from sim.model.material import Material
from sim.physics.burning import BURN, LIT, SPENT
from sim.physics.heat.units import VISIBLE
from sim.physics.liquid.drops import VELOCITY
from sim.world.record import WorldRecord, arena_of, find_slot, grid_of, table

REACH = 13
"""In blocks."""
MARGIN = REACH + 2

DAY, RED, GREEN, BLUE, COST, SHUT, FLAMES, SPRAY, CLOUD, CLOUD_RED, CLOUD_GREEN, CLOUD_BLUE = range(12)
"""The planes. `COST` is what light loses in a block, and `SHUT` has a bit if none can cross it, and one if none can go
down it. `CLOUD` is how thick gas is, and the last three are its colour times that."""
ACROSS, DOWN = 1, 2

IN_AIR = -(-255 // REACH)
_IN_LIQUID, _IN_SOLID = 2, 26  # more than that, for a block that is full
_EVEN_LANES = 0x5555555555555555
_HOT = (255, 110, 40)

_PLANES = Scratch("scenery.blocks", np.int16)
_GLOWING = Scratch(
    "scenery.glowing", np.int64, lambda world: world.cells.grid.materials["glow"].nonzero()[0], some_of()
)
_CLEAR = Scratch(
    "scenery.clear",
    np.int64,
    lambda world: [nth for nth, each in enumerate(world.settings.materials.values()) if _is_clear(each)],
    some_of(),
)


def _is_clear(material: Material) -> bool:
    return material.kind == "static" and material.opacity < 0.9


class Blocks(NamedTuple):
    left: int  # of the first, in cells
    top: int
    planes: Array3D[np.int16]


class _Lookups(NamedTuple):
    """What a survey looks up once."""

    clear: NDArray[np.int64]  # materials
    glowing: NDArray[np.int64]
    heat: int  # slots
    burn: int
    has_speed: bool
    least_wall: int  # the alpha that keeps daylight out of a block


@helper
def blocks_for(world: WorldRecord, box: Box) -> Blocks:
    """As the last `survey` of the same box left them."""
    left, top = (box[0] // BLOCK - MARGIN) * BLOCK, (box[1] // BLOCK - MARGIN) * BLOCK
    shape = CLOUD_BLUE + 1, -(-(box[3] - top) // BLOCK) + MARGIN, -(-(box[2] - left) // BLOCK) + MARGIN
    return Blocks(left, top, shaped(arena_of(world), _PLANES, shape))


@routine
def holds_any(plane: Array2D[np.int16]) -> bool:
    found = np.int16(0)
    for row in plane:
        for column in range(len(row)):
            found |= row[column]
    return found != 0


@routine
def survey(world: WorldRecord, blocks: Blocks) -> None:
    """Light that leaves the world is lost."""
    grid, planes = grid_of(world), blocks.planes
    planes[:], planes[COST] = 0, 255
    slots, walls = (find_slot(world, TEMPERATURE), find_slot(world, BURN)), wall_blocks(world)
    has_speed, least_wall = find_slot(world, VELOCITY) != NO_SLOT, 128 if table(world, STYLE)[0].shows_wall else 256
    lookups = _Lookups(table(world, _CLEAR), table(world, _GLOWING), *slots, has_speed, least_wall)
    first_column = max(-blocks.left // BLOCK, 0)
    stop = min(-(-(grid.width - blocks.left) // BLOCK), planes.shape[2])
    for row in range(max(-blocks.top // BLOCK, 0), min(-(-(grid.height - blocks.top) // BLOCK), planes.shape[1])):
        for column in range(first_column, stop, LANES // BLOCK):
            _survey_span(grid, lookups, walls, blocks, row, column, min(LANES // BLOCK, stop - column))
    for row in range(planes.shape[1]):
        for column in range(planes.shape[2]):
            if planes[RED, row, column] | planes[GREEN, row, column] | planes[BLUE, row, column]:
                _even_out(planes, row, column)


@helper
def _survey_span(
    grid: Grid, lookups: _Lookups, walls: Array2D[np.uint32], blocks: Blocks, row: int, column: int, length: int
) -> None:
    """Up to sixteen blocks."""
    x, top = blocks.left + column * BLOCK, blocks.top + row * BLOCK
    planes, inside = blocks.planes, between(0, min(length * BLOCK, grid.width - x))
    solids = liquids = in_column = 0  # the first two have half of the cells of two rows
    in_every_row = -1
    for y in range(top, min(top + BLOCK, grid.height)):
        kinds = load(grid.state, index(grid, x, y)) & KIND_MASK
        solid, liquid = (kinds >= POWDER) & inside, (kinds == LIQUID) & inside
        clear = solid & _made_of(grid, lookups.clear, index(grid, x, y)) if solid else 0
        solid, liquid = solid & ~clear, liquid | clear
        in_column, in_every_row = in_column | solid, in_every_row & (solid | solid >> 1 | solid >> 2 | solid >> 3)
        sampled = _EVEN_LANES << (y >> 1 & 1) if y & 1 else 0
        solids, liquids = solids | solid & sampled, liquids | liquid & sampled
        if (kinds != AIR) & inside:
            _survey_matter(grid, lookups, planes[:, row, column:], x, y, inside)
    cost, shut, day = planes[COST, row, column:], planes[SHUT, row, column:], planes[DAY, row, column:]
    behind = walls[top // BLOCK, x // BLOCK :]
    for nth in range(length):
        solid, liquid = count(solids >> BLOCK * nth & 15), count(liquids >> BLOCK * nth & 15)
        cost[nth] = IN_AIR + (_IN_SOLID * solid + _IN_LIQUID * liquid >> 2)
        shut[nth] = (in_every_row >> BLOCK * nth & 1) * ACROSS + (in_column >> BLOCK * nth & 15 == 15) * DOWN
        day[nth] = 255 * ((solid + liquid <= 2) & (behind[nth] >> 24 < lookups.least_wall))


@helper
def _made_of(grid: Grid, materials: NDArray[np.int64], at: int) -> int:
    cells = 0
    for material in materials:
        if grid.seen[material]:
            cells |= (load(grid.matter, at) & MATERIAL_MASK) == material
    return cells


@helper
def _survey_matter(grid: Grid, lookups: _Lookups, planes: Array2D[np.int16], x: int, y: int, inside: int) -> None:
    """What shines, billows or splashes, in one row of a span."""
    at, heat, burn = index(grid, x, y), lookups.heat, lookups.burn
    kinds, shining = load(grid.state, at) & KIND_MASK, 0 if heat == NO_SLOT else load(grid.wide[heat], at) > VISIBLE
    shining |= _made_of(grid, lookups.glowing, at)
    cells = ((shining & (kinds != AIR)) | (kinds == GAS)) & inside
    while cells:
        lane, cells = first(cells), rest(cells)
        own, cell = planes[:, lane // BLOCK], place(grid, x + lane, y)
        material = grid.materials[grid.matter[cell] & MATERIAL_MASK]
        spent = 0 if burn == NO_SLOT else signed(grid.narrow[burn, cell])
        if material.kind == GAS:
            _add_gas(own, material, 0 if material.flammability else spent)
        if shining >> lane & 1:
            _add_shine(own, material, 0 if heat == NO_SLOT else signed(grid.wide[heat, cell]))
            own[FLAMES] += material.kind == FIRE or (spent >= LIT and material.kind > FIRE)
    if (kinds == LIQUID) & inside:
        beneath = (load(grid.state, index(grid, x, y + 1)) & KIND_MASK) >= LIQUID
        falling = falling_in(grid, lookups.has_speed, x, y)
        landing = falling & beneath & inside & ~shining
        if landing:
            landing &= falling_in(grid, lookups.has_speed, x, y - 2) & ~falling_in(grid, lookups.has_speed, x, y + 1)
        for nth in range(LANES // BLOCK if landing else 0):
            if landing >> BLOCK * nth & 15:
                planes[SPRAY, nth] += count(landing >> BLOCK * nth & 15)


@helper
def _add_gas(block: NDArray[np.int16], material: Any, spent: int) -> None:
    """A wisp thins as it ages."""
    age = spent / SPENT
    add_cloud(block, 34 * material.opacity * (1 - age * age * age), material.red, material.green, material.blue)


@helper
def add_cloud(block: NDArray[np.int16], thickness: float, red: int, green: int, blue: int) -> None:
    amount = min(int(thickness + 0.5), 500 - block[CLOUD])
    block[CLOUD] += amount
    block[CLOUD_RED] += amount * red >> 2
    block[CLOUD_GREEN] += amount * green >> 2
    block[CLOUD_BLUE] += amount * blue >> 2


@helper
def _add_shine(block: NDArray[np.int16], material: Any, temperature: int) -> None:
    """A glowing material that has cooled shines only as any hot one does."""
    cooled = material.kind >= LIQUID and 0 < temperature < 0.8 * PER_KELVIN * material.temperature
    if material.glow and not cooled:
        share, color = material.glow, (material.red, material.green, material.blue)
    else:
        share, color = min((temperature - VISIBLE) / (700 * PER_KELVIN), 1.0) * (material.kind > GAS), _HOT
    for channel in range(3):
        block[RED + channel] += int(color[channel] * max(share, 0.0))


@helper
def _even_out(planes: Array3D[np.int16], row: int, column: int) -> None:
    """Turns the sum of a block's cells into its light. One flame is dimmer than sixteen, but far from a sixteenth."""
    most = max(planes[RED, row, column], planes[GREEN, row, column], planes[BLUE, row, column])
    level = 255 * min(np.sqrt(np.sqrt(most / (255 * 9))), 1.0)
    for channel in range(RED, BLUE + 1):
        planes[channel, row, column] = int(level * np.sqrt(planes[channel, row, column] / most))
