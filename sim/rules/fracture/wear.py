"""All that takes cells from solids once a tick, whichever version decides how they crack."""

from sim.physics.blasts.solids import meet_front
from sim.physics.solids.turns import is_quiet
from sim.rules.fracture.burning import burn
from sim.rules.fracture.rubble import return_rubble
from sim.world.turn import Turn


def run(turn: Turn) -> None:
    world = turn.world
    if is_quiet(world):
        return
    for front in world.blasts.fronts:
        meet_front(world, front)
    burn(turn)
    return_rubble(turn)
