"""Terrain as its bare outline: segments that know their neighbours, across chunks and materials too."""

from sim.actors.bodies.colliders import ColliderOptions
from sim.model.version import Version
from sim.rules.collider.parameters import TOLERANCE
from sim.world.turn import Turn


def run(turn: Turn) -> None:
    turn.world.bodies.prepare(ColliderOptions("chains", turn[TOLERANCE]))


VERSION = Version(
    id="chains",
    badge="selectable",
    summary="The outline becomes linked segments, with nothing inside it.",
    why="A surface without seams lets bodies slide and roll smoothly.",
    flaws="Terrain is hollow, so a buried body falls through it and is trapped inside.",
    choose_when="You want to match an engine that is given chain shapes.",
    demo="ball-run",
    parameters=(TOLERANCE,),
    run=run,
)
