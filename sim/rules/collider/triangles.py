"""Terrain as triangles. Each material of each chunk is outlined, simplified, and cut up by earcut."""

from sim.actors.bodies.colliders import ColliderOptions
from sim.model.version import Trait, Version
from sim.rules.collider.parameters import TOLERANCE
from sim.world.turn import Turn


def run(turn: Turn) -> None:
    turn.world.bodies.prepare(ColliderOptions("triangles", turn[TOLERANCE]))


VERSION = Version(
    id="triangles",
    badge="selectable",
    summary="Each chunk's outline is traced, simplified and cut into triangles.",
    why="Solid shapes push out a body that has sunk into the surface.",
    flaws="A sliding body can catch on the seams between triangles.",
    choose_when="You want to match an engine that is given triangles.",
    demo="ball-run",
    parameters=(TOLERANCE,),
    traits=(Trait.FILLED,),
    run=run,
)
