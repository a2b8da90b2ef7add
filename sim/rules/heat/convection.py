"""Hot liquid rises. A full cell trades its temperature with a colder one over it, so no liquid has to wake."""

import numpy as np

from sim.cells.grid import AMOUNT_SHIFT, BAND, FULL, KIND_MASK, LIQUID, MATERIAL_MASK, UNSHADED, Grid, index
from sim.cells.layers import PER_KELVIN
from sim.jit.bits import first, rest, signed
from sim.jit.kernel import helper, routine
from sim.jit.lanes import load
from sim.physics.heat.contact import decoded
from sim.physics.heat.hot_tiles import HeatScope, Places, note
from sim.rules.heat.step import lanes_within

_RUNNY = 3  # the least `flow_distance`. Lava that turned over would never crust
_LEAST_GAP = PER_KELVIN // 2
_DENSEST = 4 * PER_KELVIN  # over its freezing point. Colder than that it stays on top, so a lake freezes from above


@routine
def turn_over(grid: Grid, scope: HeatScope, tiles: Places) -> int:
    """The even pairs of rows and then the odd, so heat can rise two rows in a tick."""
    changes = 0
    for odd in range(2):
        for nth in range(len(tiles)):
            x, top = signed(tiles[nth, 0]), signed(tiles[nth, 1])
            for y in range(top + odd, top + BAND, 2):
                at, under = index(grid, x, y), index(grid, x, y + 1)
                cells = (load(grid.state, at) & KIND_MASK) == LIQUID
                if cells and scope.top <= y < scope.bottom - 1:
                    matter = load(grid.matter, at) & UNSHADED
                    cells &= (matter == load(grid.matter, under) & UNSHADED) & (matter >> AMOUNT_SHIFT == FULL)
                    cells &= (load(grid.wide[scope.slot], at) != load(grid.wide[scope.slot], under)) & lanes_within(
                        scope, x
                    )
                    while cells:
                        changes, cells = changes + _rise(grid, scope, x + first(cells), y), rest(cells)
    return changes


@helper
def _rise(grid: Grid, scope: HeatScope, x: int, y: int) -> bool:
    plane, upper, lower = grid.wide[scope.slot], np.uint64(index(grid, x, y)), np.uint64(index(grid, x, y + 1))
    material = grid.matter[upper] & MATERIAL_MASK
    thermal = scope.table[material]
    cold, hot = decoded(plane[upper], thermal), decoded(plane[lower], thermal)
    if grid.materials[material].flow_distance < _RUNNY or hot < cold + _LEAST_GAP or cold < thermal.low + _DENSEST:
        return False
    plane[upper], plane[lower] = plane[lower], plane[upper]
    note(grid, scope, x, y, hot)
    note(grid, scope, x, y + 1, hot)
    return True
