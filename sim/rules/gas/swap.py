"""Liquid `swap` upside down. The steps are in `sim.physics.swapping`."""

from sim.cells.grid import GAS
from sim.cells.sweep import BOTTOM_UP, TOP_DOWN
from sim.model.version import Version
from sim.physics.swapping import flow
from sim.world.record import WorldRecord
from sim.world.stage import run_sweep, stage


@stage
def run(world: WorldRecord) -> None:
    if world.gravity:
        if world.has_heavy_gas:
            run_sweep(world, flow, GAS, BOTTOM_UP)
        run_sweep(world, flow, GAS, TOP_DOWN)


VERSION = Version(
    id="swap",
    badge="selectable",
    summary="Whole cells move up, diagonally, then sideways, through air and any liquid.",
    why="It is liquid swap upside down: the usual rule, and the cheapest.",
    flaws="A cloud rises only a row a tick, and heaps up under a ceiling before it flattens.",
    choose_when="You want slow, lingering smoke, or to match a game that uses the usual rule.",
    demo="gas-under-a-lid",
    run=run,
)
