"""Liquid `margolus` upside down. The steps are in `sim.physics.blocks`."""

from sim.cells.grid import GAS
from sim.model.version import Version
from sim.physics.blocks import RISING, SINKING, flow
from sim.world.record import WorldRecord
from sim.world.stage import stage


@stage
def run(world: WorldRecord) -> None:
    if world.gravity:
        flow(world, GAS, RISING)
        if world.has_heavy_gas:
            flow(world, GAS, SINKING)


VERSION = Version(
    id="margolus",
    badge="selectable",
    summary="Whole cells rise, spread and sort by density within 2×2 blocks, whose offset alternates each tick.",
    why="No block depends on another, so it can run on a graphics card.",
    flaws="A cloud rises straight up in stripes, a row a tick, and heaps up under a ceiling before it flattens.",
    choose_when="You want to run on the graphics card, or to match a game that runs its smoke in a shader.",
    demo="block-cascade",
    run=run,
)
