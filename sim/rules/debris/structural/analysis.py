"""The entry that analyses a world's terrain. It changes nothing, and its answer depends on the cells alone."""

import numpy as np
from numpy.typing import NDArray

from sim.base.units import STANDARD_GRAVITY
from sim.jit.kernel import kernel
from sim.model.version import Parameter
from sim.rules.debris.structural.bending import Frame, try_structures
from sim.rules.debris.structural.joints import join
from sim.rules.debris.structural.pieces import find_pieces
from sim.rules.debris.structural.runs import RUNS, Runs, find_runs
from sim.world.record import WorldRecord, arena_of
from sim.world.world import World

STRENGTH = Parameter(
    name="strength",
    about="How much terrain can bear. Four times as much holds a ledge twice as long.",
    default=1.0,
    minimum=0.01,
    maximum=100.0,
)

_BREAKING_STRESS = 3_050  # at a hardness of 1, in cells of water. Stone 4 cells thick then holds a ledge of 40


def analyse(world: World) -> Runs:
    """They are good until the next analysis."""
    find_breaks(world.core.record(), world.settings.value("debris", STRENGTH), totals := np.zeros(2, np.int64))
    return world.core[RUNS][: totals[0]]


@kernel
def find_breaks(world: WorldRecord, strength: float, totals: NDArray[np.int64]) -> None:
    """Counts the runs and the pieces."""
    runs = find_runs(world)
    frame = Frame(runs, join(world, runs))
    try_structures(arena_of(world), frame, world.gravity / (STANDARD_GRAVITY * _BREAKING_STRESS * strength))
    totals[0], totals[1] = len(runs), find_pieces(arena_of(world), frame)
