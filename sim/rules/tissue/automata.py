"""Tissue as the support of a continuous automaton: Lenia (Chan, 2019), with a cell's vigour as its state.

Vigour rises where the crowding is near `niche`, and falls everywhere else. A cell whose vigour runs out is gone. Unlike
in Lenia, a new one appears only beside one that lives, which is why walls hold.
"""

import numpy as np
from numpy.typing import NDArray

from sim.cells.cell import convert, material_at, place
from sim.cells.grid import SIDES, Grid, index
from sim.jit.bits import signed
from sim.jit.kernel import helper, kernel
from sim.model.roles import TISSUE
from sim.model.version import Parameter, Trait, Version
from sim.physics.tissue.habitat import FRAILTY, FULL_VIGOUR
from sim.rules.tissue.ring import Curve, bump, level_at
from sim.rules.tissue.room import sprout
from sim.rules.tissue.step import Crowd, GrowthContext, GrowthRule, set_vigour, vigour_at
from sim.world.turn import Turn
from sim.world.world import World

NICHE = Parameter(
    name="niche",
    about="The crowding at which the automaton's tissue thrives. Less gives spots, and more gives stripes.",
    default=0.27,
    minimum=0.05,
    maximum=0.6,
)
TOLERANCE = Parameter(
    name="tolerance",
    about="How far the crowding may stray from the niche before the automaton's tissue fades.",
    default=0.072,
    minimum=0.005,
    maximum=0.2,
)

_CROWD = Crowd(TISSUE, by_vigour=True)

_REACH = 2.5  # in tolerances. The bump is at half its height at 0.4 of its reach
_STEP = 0.04  # the most that vigour changes in a tick


def _field(world: World) -> Curve:
    """Tissue grows where it is over a half."""
    return bump(world.settings.value("tissue", NICHE), _REACH * world.settings.value("tissue", TOLERANCE))


def _growth(world: World) -> NDArray[np.int64]:
    """The vigour gained in a tick, at each level of crowding."""
    return np.rint((2 * _field(world) - 1) * (_STEP * FULL_VIGOUR)).astype(np.int64)


def _step(turn: Turn, context: GrowthContext) -> None:
    _evolve(turn.grid, context, turn.scratch(_growth), turn.slot(FRAILTY))


VERSION = Version(
    id="automata",
    badge="selectable",
    summary="A continuous automaton decides where tissue appears and where it dies.",
    why="It draws rings, spots and mazes from any blot, with no chance in it.",
    flaws="Mass comes from nowhere: a blot spreads until it fills the room, and a speck fades away. It ignores cores.",
    choose_when="You want mould or an infection that takes over whatever it can reach.",
    demo="living-lace",
    parameters=(NICHE, TOLERANCE),
    layers=(FRAILTY,),
    traits=(Trait.IGNORES_CORES,),
    run=GrowthRule(_CROWD, _field, _step),
)


@kernel
def _evolve(grid: Grid, context: GrowthContext, growth: NDArray[np.int64], frailties: int) -> None:
    """It reads only the ring's density, which stays as it was, so all the cells change at once."""
    for nth in range(len(context.places)):
        x, y = signed(context.places[nth, 0]), signed(context.places[nth, 1])
        if context.ring.density[place(grid, x, y)]:
            for dx, dy in SIDES:
                _seed(grid, context, growth, frailties, x + dx, y + dy, material_at(grid, x, y))
            vigour = vigour_at(grid, frailties, x, y) + growth[level_at(context.ring, index(grid, x, y))]
            if vigour > 0:
                set_vigour(grid, frailties, x, y, vigour)
            else:
                convert(grid, x, y, 0)


@helper
def _seed(
    grid: Grid, context: GrowthContext, growth: NDArray[np.int64], frailties: int, x: int, y: int, material: int
) -> None:
    if not context.ring.density[place(grid, x, y)]:
        vigour = growth[level_at(context.ring, index(grid, x, y))]
        if vigour > 0 and sprout(grid, context.habitat, context.room, x, y, material):
            set_vigour(grid, frailties, x, y, vigour)
