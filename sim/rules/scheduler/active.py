"""Visits only the neighbourhood of what changed. Rules and edits do the waking; see `sim.cells.marks`."""

from sim.model.version import Version
from sim.world.turn import Turn


def run(turn: Turn) -> None:
    turn.world.window = turn.world.cells.region


VERSION = Version(
    id="active",
    badge="default",
    summary="Visits only what changed, and its neighbours.",
    why="Most of a level is still. Skipping that part gives the same result as visiting it, at a fraction of the cost.",
    flaws="",
    choose_when="Nearly always.",
    demo="sleeping-lake",
    run=run,
)
