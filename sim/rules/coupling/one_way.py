"""Liquid lifts, slows and carries bodies (`liquid`), and never learns that they are there."""

from sim.model.version import Version
from sim.rules.coupling.body_table import BodyTable
from sim.rules.coupling.forces import DRAG, apply_forces
from sim.world.turn import Turn


def run(turn: Turn) -> None:
    if (body_table := turn.scratch(BodyTable)).find_awake():
        apply_forces(turn, body_table, solid=False)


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
