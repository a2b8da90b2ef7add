"""Liquid `swap` upside down. The steps are in `sim.physics.swapping`."""

from sim.cells.sweep import TOP_DOWN
from sim.model.version import Version
from sim.physics.swapping import flow
from sim.world.turn import Turn


def run(turn: Turn) -> None:
    if turn.gravity:
        if turn.world.settings.materials.has_heavy_gas:
            turn.sweep(flow)
        turn.sweep(flow, direction=TOP_DOWN)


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
