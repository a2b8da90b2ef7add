"""Visits every cell on every tick."""

from sim.model.version import Version
from sim.world.turn import Turn


def run(turn: Turn) -> None:
    world = turn.world
    world.window = world.cells.region
    world.cells.wake(world.window)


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
