"""Liquid as an amount in each cell, which deep liquid compresses.

A tick has three steps. Cells fall, whole. Each row evens out its amounts and spills over its edges. Then each column
settles, so that a cell holds 2% more than the one above it. Pressure is nothing but that surplus: it travels along
rows, and lifts liquid wherever too little lies on top.

A lighter liquid does not weigh on the one beneath it, and floats on that one's part-filled top row.
"""

from sim.cells.grid import LIQUID
from sim.cells.sweep import BOTTOM_UP
from sim.model.version import Parameter, Version
from sim.rules.liquid.mass.columns import fall, press
from sim.rules.liquid.mass.depths import settle_depths
from sim.rules.liquid.mass.rows import MAX_REACH, level_rows
from sim.world.record import (
    WorldRecord,
    grid_of,
    is_asleep,
    value,
    window_of,
)
from sim.world.stage import run_sweep, stage

REACH = Parameter(
    name="reach",
    about="How far along a row a cell shares its liquid.",
    default=25,
    minimum=1,
    maximum=MAX_REACH,
    unit="cells",
)


@stage
def run(world: WorldRecord) -> None:
    if world.gravity and not is_asleep(world):
        run_sweep(world, fall, LIQUID, BOTTOM_UP)
        level_rows(grid_of(world), window_of(world), int(value(world, REACH)))
        settle_depths(grid_of(world), window_of(world))
        run_sweep(world, press, LIQUID, BOTTOM_UP)


VERSION = Version(
    id="mass",
    badge="superseded",
    summary="Each cell holds a fractional amount, and 2% more for each cell of depth.",
    why="It is the usual way to give cellular water pressure: it rises in a U-tube, and ends flat.",
    flaws=(
        "Deep liquid shrinks: 100 rows become 62. Air holds nothing up, so an upturned bottle empties. Honey runs as"
        " fast as water."
    ),
    choose_when="You want calm water without waves, or to match a game whose cells hold amounts.",
    demo="terraces",
    parameters=(REACH,),
    run=run,
)
