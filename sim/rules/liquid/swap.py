"""Liquid as whole cells that trade places with lighter ones. The steps are in `sim.physics.swapping`."""

from sim.cells.grid import LIQUID
from sim.cells.sweep import BOTTOM_UP
from sim.model.version import Version
from sim.physics.swapping import flow
from sim.world.record import WorldRecord
from sim.world.stage import run_sweep, stage


@stage
def run(world: WorldRecord) -> None:
    if world.gravity:
        run_sweep(world, flow, LIQUID, BOTTOM_UP)


VERSION = Version(
    id="swap",
    badge="superseded",
    summary="Whole cells move down, diagonally, then sideways, and stop after turning round twice.",
    why="It is the rule that most falling-sand games use, and the cheapest. The memory of turns lets it come to rest.",
    flaws="It has no pressure, so it does not rise in a U-tube, and a deep body spreads only from its surface.",
    choose_when="You want to match a game that uses the usual rule, or need the most speed.",
    demo="communicating-vessels",
    run=run,
)
