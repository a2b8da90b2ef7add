"""Liquid as whole cells that trade places with lighter ones. The steps are in `sim.physics.swapping`."""

from sim.model.version import Version
from sim.physics.swapping import flow
from sim.world.turn import Turn


def run(turn: Turn) -> None:
    if turn.gravity:
        turn.sweep(flow)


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
