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
from sim.rules.liquid.pools.parts import POCKETS, find_parts
from sim.rules.liquid.pools.tide import flow_in
from sim.world.record import (
    WorldRecord,
    arena_of,
    dice,
    grid_of,
    is_asleep,
    window_of,
)
from sim.world.stage import stage


@stage
def run(world: WorldRecord) -> None:
    if not world.gravity or is_asleep(world):
        return
    grid, arena, box, mirrored = grid_of(world), arena_of(world), window_of(world), dice(world) & 1 != 0
    pockets = find_parts(world, POCKETS)
    roofs = find_roofs(arena, grid, box, pockets)
    if release(grid, box, pockets, roofs):
        pockets = find_parts(world, POCKETS)
        roofs = find_roofs(arena, grid, box, pockets)
    level(world, pockets, roofs, mirrored)
    flow_in(world)
    lift_bubbles(grid, box, roofs)
    fall(grid, box)
    sort_layers(world, mirrored)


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
