"""Liquid lifts, slows and carries bodies (`liquid`), and never learns that they are there."""

from typing import TYPE_CHECKING

from sim.rules.coupling.fleet import Fleet
from sim.rules.coupling.forces import DRAG, exert
from sim.rules.version import Version

if TYPE_CHECKING:
    from sim.rules.turn import Turn


def run(turn: "Turn") -> None:
    if (fleet := turn.scratch(Fleet)).muster():
        exert(turn, fleet, solid=False)


VERSION = Version(
    id="one-way",
    badge="selectable",
    summary="Bodies feel buoyancy and drag. Loose cells pass through them.",
    why="Things float, and a lake stays asleep while they do.",
    flaws="The level does not rise, a hollow boat fills, and bodies fall through sand.",
    choose_when="Your game has floating things, but its water does not react to them.",
    demo="rafts-and-sinkers",
    parameters=(DRAG,),
    run=run,
)
