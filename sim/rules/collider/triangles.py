"""Terrain as triangles, a chunk at a time."""

from typing import TYPE_CHECKING

from sim.rules.version import Version

if TYPE_CHECKING:
    from sim.rules.turn import Turn


def run(turn: "Turn") -> None:
    turn.world.bodies.notice_terrain()


VERSION = Version(
    id="triangles",
    badge="default",
    summary="Each chunk's outline is traced, simplified and cut into triangles.",
    why="Solid shapes push a buried body out.",
    flaws="A sliding body can catch on the seams between triangles.",
    choose_when="You want to match an engine that is given triangles.",
    demo="sand-and-water",
    run=run,
)
