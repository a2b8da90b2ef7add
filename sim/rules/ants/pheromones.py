"""Pheromones: layers of the grid, so that one on a grain goes where the grain goes.

Each is strongest at its source. An ant that lays one makes its cell a little weaker than the strongest beside it, so a
trail's strength tells both how far the source is and how lately an ant has passed. Going uphill leads to the source.
"""

import numpy as np
from numpy.typing import NDArray

from sim.actors.ants.state import ACROSS, DOWN
from sim.base.units import TICKS_PER_SECOND
from sim.cells.cell import kind_at, place
from sim.cells.grid import AIR, CHUNK, KIND_MASK, POWDER, RECORD, Grid
from sim.cells.layers import Layer
from sim.jit.arrays import Array2D
from sim.jit.bits import signed
from sim.jit.kernel import helper, kernel
from sim.rules.ants.context import AntContext
from sim.rules.ants.parameters import HALF_LIFE, SPREAD
from sim.world.turn import Turn
from sim.world.world import World

FOOD, HOME, FACE, OUTDOORS = range(4)
"""The pheromones, each numbered as the errand that follows it. The errand's opposite, one bit away, lays it."""

LAYERS = tuple(Layer(f"pheromone_{name}", 16) for name in ("food", "home", "face", "outdoors"))

STRONGEST = 0xFFFF
FAINTEST = 64
FADING_CELLS = 256
"""A trail loses one part in this many with each cell."""

PERIOD = 8
"""Each pheromone evaporates and spreads once in this many ticks."""

_ONE = 1 << 16


@helper
def smell(grid: Grid, context: AntContext, which: int, x: int, y: int) -> int:
    """The strength in a cell, or on the grain under it."""
    found = signed(grid.narrow[context.scents[which], place(grid, x, y)])
    if _has_floor(grid, context, x, y):
        return max(found, signed(grid.narrow[context.scents[which], place(grid, x, y + 1)]))
    return found


@helper
def scent(grid: Grid, context: AntContext, which: int, x: int, y: int, strength: int) -> None:
    """Sets the strength in a cell, and on the grain under it."""
    for row in range(y, y + 1 + _has_floor(grid, context, x, y)):
        grid.narrow[context.scents[which], place(grid, x, row)] = strength
        grid.touched[row // CHUNK, x // CHUNK] |= RECORD


@helper
def extend_trail(grid: Grid, context: AntContext, which: int, x: int, y: int, ways: int) -> None:
    """`ways` are the headings in which an ant could step."""
    strength = smell(grid, context, which, x, y)
    for heading in range(8):
        if ways >> heading & 1:
            beside = smell(grid, context, which, x + ACROSS[heading], y + DOWN[heading])
            strength = max(strength, beside - 1 - beside * (10 if heading & 1 else 7) // (7 * FADING_CELLS))
    if strength >= FAINTEST:
        scent(grid, context, which, x, y, strength)


@helper
def _has_floor(grid: Grid, context: AntContext, x: int, y: int) -> bool:
    return (context.gravity > 0) & (kind_at(grid, x, y + 1) == POWDER)


def age(turn: Turn) -> None:
    """The pheromones take turns, so that no tick bears the cost of all. With no ants, one that is gone is freed."""
    world = turn.world
    which, rest = divmod(world.tick % PERIOD, PERIOD // len(LAYERS))
    if not rest and (slot := world.cells.slots.get(LAYERS[which])) is not None:
        kept = min(round(_ONE * 0.5 ** (PERIOD / TICKS_PER_SECOND / turn[HALF_LIFE])), _ONE - 1)
        left = _age(turn.grid, turn.grid.narrow[slot], kept, round(_ONE * turn[SPREAD]), turn.scratch(_rows))
        if not (left or world.ants.swarm.size):
            world.cells.drop(LAYERS[which])


def _rows(world: World) -> NDArray[np.uint16]:
    return np.zeros((3, world.size[0] + 2), np.uint16)


@kernel
def _age(grid: Grid, layer: NDArray[np.uint16], kept: int, spread: int, rows: Array2D[np.uint16]) -> bool:
    """Returns whether there was any. `rows` hold the air's old strengths round the row in hand, so no side gains."""
    above, here = _copy_air(grid, layer, -1, rows[2]), _copy_air(grid, layer, 0, rows[0])
    found = False
    for y in range(grid.height):
        below = _copy_air(grid, layer, y + 1, rows[(y + 1) % 3])
        if above or here or below:
            found = True
            _age_row(grid, layer, y, kept, spread, rows[(y + 2) % 3], rows[y % 3], rows[(y + 1) % 3])
        above, here = here, below
    return found


@helper
def _copy_air(grid: Grid, layer: NDArray[np.uint16], y: int, row: NDArray[np.uint16]) -> bool:
    """Returns whether any cell of the row is scented, air or not."""
    start, found = place(grid, 0, y), np.uint16(0)
    within = np.uint16(0xFFFF * (0 <= y < grid.height))
    for x in range(np.uint64(grid.width)):
        strength = np.uint16(layer[start + x] & within)
        found = np.uint16(found | strength)
        row[x + np.uint64(1)] = strength * (grid.state[start + x] & KIND_MASK == AIR)
    return bool(found)


@helper
def _age_row(
    grid: Grid,
    layer: NDArray[np.uint16],
    y: int,
    kept: int,
    spread: int,
    above: NDArray[np.uint16],
    here: NDArray[np.uint16],
    below: NDArray[np.uint16],
) -> None:
    one, start = np.uint64(1), place(grid, 0, y)
    for left in range(0, grid.width, CHUNK):
        changed = np.uint16(0)
        for x in range(np.uint64(left), np.uint64(min(left + CHUNK, grid.width))):
            beside = max(max(here[x], here[x + one + one]), max(above[x + one], below[x + one]))
            drifted = _share(beside, spread) * np.uint16(grid.state[start + x] & KIND_MASK == AIR)
            strength = _share(max(layer[start + x], np.uint16(drifted)), kept)
            strength = np.uint16(strength * (strength >= FAINTEST))
            changed = np.uint16(changed | strength ^ layer[start + x])
            layer[start + x] = strength
        if changed:
            grid.touched[y // CHUNK, left // CHUNK] |= RECORD


@helper
def _share(strength: np.uint16, parts: int) -> np.uint16:
    return np.uint16(np.uint32(np.uint32(strength) * np.uint32(np.uint16(parts))) >> np.uint32(16))
