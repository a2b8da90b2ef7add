"""Visits only the neighbourhood of what changed. Rules and edits do the waking; see `sim.cells.marks`."""

from sim.model.version import Version
from sim.world.record import WorldRecord
from sim.world.stage import stage


@stage
def run(world: WorldRecord) -> None:
    world.left, world.top, world.right, world.bottom = 0, 0, world.width, world.height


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
