"""Terrain as triangles. Each material of each chunk is outlined, simplified, and cut up by earcut."""

from typing import TYPE_CHECKING

from sim.bodies.colliders import Shaping
from sim.rules.collider.common import TOLERANCE
from sim.rules.version import Trait, Version

if TYPE_CHECKING:
    from sim.rules.turn import Turn


def run(turn: "Turn") -> None:
    turn.world.bodies.prepare(Shaping("triangles", turn[TOLERANCE]))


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
