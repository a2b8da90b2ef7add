"""Hot liquid rises. A full cell that is hotter than the one over it trades temperatures with the highest colder one.

Only heat moves, so no liquid has to wake. A swap with the next cell alone would be undone by conduction.
"""

from sim.cells.cell import place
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
_HIGHEST = 24  # rows in a tick
_DENSEST = 4 * PER_KELVIN  # over its freezing point. Colder than that it stays on top, so a lake freezes from above


@routine
def turn_over(grid: Grid, scope: HeatScope, tiles: Places) -> int:
    """From the top down, so heat that has risen is not met again in this tick."""
    changes = 0
    for nth in range(len(tiles)):
        x, top = signed(tiles[nth, 0]), signed(tiles[nth, 1])
        for y in range(max(top, scope.top + 1), min(top + BAND, scope.bottom)):
            at, over = index(grid, x, y), index(grid, x, y - 1)
            cells = (load(grid.state, at) & KIND_MASK) == LIQUID
            if cells:
                matter, plane = load(grid.matter, at) & UNSHADED, grid.wide[scope.slot]
                cells &= (matter == load(grid.matter, over) & UNSHADED) & (matter >> AMOUNT_SHIFT == FULL)
                cells &= (load(plane, at) != load(plane, over)) & lanes_within(scope, x)
                while cells:
                    changes, cells = changes + _rise(grid, scope, x + first(cells), y), rest(cells)
    return changes


@helper
def _rise(grid: Grid, scope: HeatScope, x: int, y: int) -> bool:
    plane, own = grid.wide[scope.slot], signed(grid.matter[place(grid, x, y)]) & UNSHADED
    thermal, to_y = scope.table[own & MATERIAL_MASK], y
    hot = decoded(plane[place(grid, x, y)], thermal)
    if grid.materials[own & MATERIAL_MASK].flow_distance < _RUNNY or hot > thermal.high:
        return False
    while to_y > max(y - _HIGHEST, scope.top) and signed(grid.matter[place(grid, x, to_y - 1)]) & UNSHADED == own:
        if not thermal.low + _DENSEST <= decoded(plane[place(grid, x, to_y - 1)], thermal) <= hot - _LEAST_GAP:
            break
        to_y -= 1
    if to_y != y:
        lower, upper = place(grid, x, y), place(grid, x, to_y)
        plane[upper], plane[lower] = plane[lower], plane[upper]
        note(grid, scope, x, y, hot)
        note(grid, scope, x, to_y, hot)
    return to_y != y
