"""Shows moisture: a grain darkens as it takes up water."""

import numpy as np

from scenes.picture.color import mix, pack, unpack
from sim.cells.cell import material_at, place
from sim.cells.layers import MOISTURE, NO_SLOT
from sim.jit.arrays import Array2D
from sim.jit.kernel import routine
from sim.physics.moisture import CAPACITIES
from sim.world.record import WorldRecord, find_slot, grid_of, table

_SOAKED = (0.76, 0.68, 0.58)  # the share of red, green and blue that is left


@routine
def paint_moisture(world: WorldRecord, left: int, top: int, pixels: Array2D[np.uint32]) -> None:
    """The first drops darken a grain most."""
    slot = find_slot(world, MOISTURE)
    if slot == NO_SLOT:
        return
    grid, capacities = grid_of(world), table(world, CAPACITIES)
    for row in range(pixels.shape[0]):
        for column in range(pixels.shape[1]):
            held = grid.narrow[slot, place(grid, left + column, top + row)]
            if held:
                wet = min(held / max(capacities[material_at(grid, left + column, top + row)], 1), 1.0)
                dry = unpack(pixels[row, column])
                soaked = dry[0] * _SOAKED[0], dry[1] * _SOAKED[1], dry[2] * _SOAKED[2]
                pixels[row, column] = pack(mix(dry, soaked, wet * (2 - wet)))
