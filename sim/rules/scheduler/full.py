"""Visits every cell on every tick."""

from sim.cells.marks import wake_box
from sim.model.version import Version
from sim.world.record import (
    WorldRecord,
    grid_of,
)
from sim.world.stage import stage


@stage
def run(world: WorldRecord) -> None:
    world.left, world.top, world.right, world.bottom = 0, 0, world.width, world.height
    wake_box(grid_of(world), 0, 0, world.width, world.height)
    world.woken += world.width * world.height


VERSION = Version(
    id="full",
    badge="superseded",
    summary="Visits every cell, bottom-up.",
    why="It is the reference: it cannot miss a cell, so other schedulers are checked against it.",
    flaws="A still world costs nearly as much as a busy one.",
    choose_when="You suspect that a rule of your own fails to wake a cell.",
    demo="sleeping-lake",
    run=run,
)
