"""Liquid as connected bodies, each of which levels at once.

Standing liquid is joined into pools, and air into pockets. Where a pool meets a pocket, its highest cells trade places
with the lowest air until it is level, so a sealed pocket keeps its volume. All air that touches an edge of the world
counts as one pocket. Liquid that goes over a brink falls a row a tick, and belongs to no pool until it lands. Last,
each pool is sorted by density.
"""

from sim.model.version import Version
from sim.rules.liquid.pools.falling import fall, find_roofs, lift_bubbles, release
from sim.rules.liquid.pools.layering import sort_layers
from sim.rules.liquid.pools.levelling import level
from sim.rules.liquid.pools.parts import PoolFinder
from sim.rules.liquid.pools.tide import flow_in
from sim.world.turn import Turn


def run(turn: Turn) -> None:
    if not turn.gravity or turn.world.cells.asleep:
        return
    finder, grid, mirrored = turn.scratch(PoolFinder), turn.grid, bool(turn.dice() & 1)
    pockets, box = finder.pockets(), finder.box
    roofs = find_roofs(grid, box, pockets)
    if release(grid, box, pockets, roofs):
        pockets = finder.pockets()
        roofs = find_roofs(grid, box, pockets)
    level(grid, finder, pockets, roofs, mirrored)
    flow_in(grid, box, turn.world.settings)
    lift_bubbles(grid, box, roofs)
    fall(grid, box)
    sort_layers(grid, finder, mirrored)


VERSION = Version(
    id="pools",
    badge="selectable",
    summary="A connected body levels at once, with the heaviest liquid lowest.",
    why="Levels and layers are right on the tick that they change, so nothing has to wait for water to settle.",
    flaws=(
        "Liquid jumps to its level: there are no waves, and honey is as quick as water. Layers ignore their own weight,"
        " so oil poured into one arm of a U-tube comes up in both."
    ),
    choose_when="You are making a puzzle of locks and cisterns, or want a large map's lakes settled in a few ticks.",
    demo="oil-and-water",
    run=run,
)
