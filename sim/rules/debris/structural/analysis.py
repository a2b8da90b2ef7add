"""The entry that analyses a world's terrain. It changes nothing, and its answer depends on the cells alone."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.base.units import STANDARD_GRAVITY
from sim.jit.kernel import kernel
from sim.model.version import Parameter
from sim.rules.debris.structural.bending import Frame, try_structures
from sim.rules.debris.structural.joints import join
from sim.rules.debris.structural.pieces import FALLERS, PIECES, find_pieces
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


class Piece(NamedTuple):
    runs: Runs
    is_roof: bool  # whether it was held on both sides


class Analysis(NamedTuple):
    runs: Runs  # good until the next analysis
    pieces: list[Piece]  # that have broken off


def analyse(world: World) -> Analysis:
    core, settings = world.core, world.settings
    frailty = settings.gravity / (STANDARD_GRAVITY * _BREAKING_STRESS * settings.value("debris", STRENGTH))
    _analyse(core.record(), frailty, totals := np.zeros(2, np.int64))
    runs = core[RUNS][: totals[0]]
    pieces = core[PIECES][: totals[1]].tolist()
    return Analysis(runs, [Piece(runs[core[FALLERS][start:stop]], bool(roof)) for start, stop, roof in pieces])


@kernel
def _analyse(world: WorldRecord, frailty: float, totals: NDArray[np.int64]) -> None:
    """Counts the runs and the pieces."""
    runs = find_runs(world)
    frame = Frame(runs, join(world, runs))
    try_structures(arena_of(world), frame, frailty)
    totals[0], totals[1] = len(runs), find_pieces(arena_of(world), frame)
