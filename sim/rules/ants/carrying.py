"""Moves a cell between the grid and an ant's jaws, with its shade, artwork, heat, moisture and scent."""

from sim.actors.cargo import as_cargo, restore_moisture
from sim.cells.cell import place, write
from sim.cells.grid import MATERIAL_MASK, SHADE_SHIFT, Grid
from sim.cells.layers import NO_SLOT
from sim.cells.marks import announce
from sim.jit.bits import signed
from sim.jit.kernel import helper, routine
from sim.rules.ants.context import Ant, AntContext, begin, trade, turn_round
from sim.rules.ants.pheromones import FOOD, HOME


@routine
def pick_up(grid: Grid, context: AntContext, ant: Ant, x: int, y: int, errand: int) -> None:
    at = place(grid, x, y)
    ant.matter = as_cargo(grid, context.moisture, x, y)
    ant.art = 0 if context.art == NO_SLOT else grid.wide[context.art, at]
    ant.heat = 0 if context.heat == NO_SLOT else grid.wide[context.heat, at]
    ant.home_scent, ant.food_scent = grid.narrow[context.scents[HOME], at], grid.narrow[context.scents[FOOD], at]
    write(grid, x, y, 0, 0)
    announce(grid, x, y)
    begin(ant, errand)
    turn_round(ant)


@routine
def put_down(grid: Grid, context: AntContext, ant: Ant) -> None:
    """Its own cell must be air."""
    x, y = signed(ant.x), signed(ant.y)
    at = place(grid, x, y)
    write(grid, x, y, signed(ant.matter) & MATERIAL_MASK, signed(ant.matter) >> SHADE_SHIFT)
    restore_moisture(grid, context.moisture, x, y, signed(ant.matter))
    if context.art != NO_SLOT:
        grid.wide[context.art, at] = ant.art
    if context.heat != NO_SLOT:
        grid.wide[context.heat, at] = ant.heat
    grid.narrow[context.scents[HOME], at], grid.narrow[context.scents[FOOD], at] = ant.home_scent, ant.food_scent
    announce(grid, x, y)
    unload(context, ant)


@helper
def unload(context: AntContext, ant: Ant) -> None:
    ant.matter = ant.art = ant.heat = ant.home_scent = ant.food_scent = 0
    begin(ant, trade(context, ant))
    turn_round(ant)
