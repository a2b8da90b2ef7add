"""Liquid as a block automaton on the Margolus neighbourhood. The steps are in `sim.physics.blocks`.

A film that has stopped notices a new hole only next to it.
"""

from sim.cells.grid import LIQUID
from sim.model.version import Version
from sim.physics.blocks import SINKING, flow
from sim.world.record import WorldRecord
from sim.world.stage import stage


@stage
def run(world: WorldRecord) -> None:
    if world.gravity:
        flow(world, LIQUID, SINKING)


VERSION = Version(
    id="margolus",
    badge="selectable",
    summary="Whole cells fall, spread and sort by density within 2×2 blocks, whose offset alternates each tick.",
    why="No block depends on another, so it can run on a graphics card.",
    flaws=(
        "It has no pressure, so it does not rise in a U-tube. A deep body heaps up like sand and levels slowly, from"
        " its surface. A falling mass splits into stripes, and a film one cell deep can stay on a ledge."
    ),
    choose_when="You want to run on the graphics card, or to match a game that runs its water in a shader.",
    demo="block-cascade",
    run=run,
)
