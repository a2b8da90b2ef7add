"""Tissue as a body that its cores feed.

A body is the living cells that are joined by their sides. Each cell of core earns `income` a tick, and each cell of
tissue spends 1. A surplus buys new cells, so a body of N cells with C of core grows as dN/dt = (income C - N) / cost.
A body in deficit loses vigour, and then wastes away from its surface until it fits its income.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.cells.cell import convert, place
from sim.cells.grid import SIDES, Grid
from sim.jit.bits import signed
from sim.jit.kernel import helper, kernel, routine
from sim.model.roles import CORE, LIVING, TISSUE
from sim.model.version import Parameter, Version
from sim.physics.tissue.finder import Places
from sim.physics.tissue.habitat import FRAILTY, FULL_VIGOUR, fraction, role_at
from sim.rules.tissue.budding import GrowthPattern, bud, pattern_of
from sim.rules.tissue.ring import CROWDING, Curve
from sim.rules.tissue.step import Crowd, GrowthContext, GrowthRule, set_vigour, vigour_at
from sim.world.turn import Turn
from sim.world.world import World

INCOME = Parameter(
    name="income",
    about="How much tissue each cell of core can feed.",
    default=80,
    minimum=0,
    maximum=10_000,
    unit="cells",
)
COST = Parameter(
    name="cost",
    about="What a new cell of a colony costs, in ticks of its upkeep. A colony is 63% grown after that long.",
    default=200,
    minimum=1,
    maximum=60_000,
    unit="ticks",
)
RESERVE = Parameter(
    name="reserve",
    about="How long a colony lasts with no income before it starts to waste away.",
    default=180,
    minimum=1,
    maximum=6_000,
    unit="ticks",
)
BRANCHING = Parameter(
    name="branching",
    about="How strongly a colony shuns crowding. At 0 it is a lump, and at 60 a few long tendrils.",
    default=28,
    minimum=0,
    maximum=60,
)

_CROWD = Crowd(LIVING)

_WASTING = 0.03  # the chance a tick that a spent cell dies, for each side that is not alive
_LEAST_HUNGER = 0.1  # or the last few cells over a body's income would take for ever to go


class _EnergyBudget(NamedTuple):
    income: int
    cost: int
    reserve: int
    frailties: int


class _Flood(NamedTuple):
    members: Places  # one body after another
    found: NDArray[np.bool_]  # a plane of the grid


def _field(_: World) -> Curve:
    """The room that there is to grow."""
    return 1 - CROWDING


def _step(turn: Turn, context: GrowthContext) -> None:
    economy = _EnergyBudget(turn[INCOME], turn[COST], turn[RESERVE], turn.slot(FRAILTY))
    flood = _Flood(np.empty_like(context.places), turn.scratch(_nothing_found))
    _budget(turn.grid, context, economy, turn.scratch(_habit), flood)


VERSION = Version(
    id="colony",
    badge="selectable",
    summary="Cores grow branching bodies on an energy budget, and a body without a core starves.",
    why="Its size is set by its cores, and it has a weak spot.",
    flaws="Energy crosses a body at once, however thin the link. Tissue that is painted away from a core starves.",
    choose_when="You want coral, roots or a boss that must be killed at its heart.",
    demo="killed-core",
    parameters=(INCOME, COST, RESERVE, BRANCHING),
    layers=(FRAILTY,),
    run=GrowthRule(_CROWD, _field, _step),
)


def _habit(world: World) -> GrowthPattern:
    return pattern_of(world.settings.value("tissue", BRANCHING), world.settings.gravity)


def _nothing_found(world: World) -> NDArray[np.bool_]:
    return np.zeros(world.cells.grid.state.size, np.bool_)


@kernel
def _budget(grid: Grid, context: GrowthContext, economy: _EnergyBudget, pattern: GrowthPattern, flood: _Flood) -> None:
    start = 0
    for nth in range(len(context.places)):
        stop = _gather(grid, context, flood, start, signed(context.places[nth, 0]), signed(context.places[nth, 1]))
        if stop > start:
            body = flood.members[start:stop]
            surplus = _feed(grid, context, economy, body)
            if surplus > 0:
                bud(grid, context, pattern, body, surplus / economy.cost, surplus)
        start = stop
    for nth in range(start):
        flood.found[place(grid, signed(flood.members[nth, 0]), signed(flood.members[nth, 1]))] = False


@helper
def _gather(grid: Grid, context: GrowthContext, flood: _Flood, start: int, x: int, y: int) -> int:
    """Lists the body of a cell from `start`, unless it is listed already. Returns where the list then ends."""
    stop = _enlist(grid, context, flood, start, x, y)
    while start < stop:
        for dx, dy in SIDES:
            stop = _enlist(grid, context, flood, stop, flood.members[start, 0] + dx, flood.members[start, 1] + dy)
        start += 1
    return stop


@helper
def _enlist(grid: Grid, context: GrowthContext, flood: _Flood, stop: int, x: int, y: int) -> int:
    at = place(grid, x, y)
    if flood.found[at] or not context.ring.density[at]:
        return stop
    flood.found[at], flood.members[stop, 0], flood.members[stop, 1] = True, x, y
    return stop + 1


@routine
def _feed(grid: Grid, context: GrowthContext, economy: _EnergyBudget, body: Places) -> int:
    """Returns what is left of the body's income."""
    cores = 0
    for nth in range(len(body)):
        cores += role_at(grid, context.habitat, signed(body[nth, 0]), signed(body[nth, 1])) == CORE
    upkeep = len(body) - cores
    surplus = economy.income * cores - upkeep
    hunger = max(-surplus / upkeep, _LEAST_HUNGER) if surplus < 0 else -1.0
    for nth in range(len(body)):
        x, y = signed(body[nth, 0]), signed(body[nth, 1])
        if role_at(grid, context.habitat, x, y) == TISSUE:
            vigour = vigour_at(grid, economy.frailties, x, y) - int(hunger * FULL_VIGOUR / economy.reserve)
            set_vigour(grid, economy.frailties, x, y, vigour)
            if vigour <= 0 and surplus < 0 and _wastes(grid, context, x, y, hunger):
                convert(grid, x, y, 0)
                surplus += 1
    return surplus


@helper
def _wastes(grid: Grid, context: GrowthContext, x: int, y: int, hunger: float) -> bool:
    bare = 0
    for dx, dy in SIDES:
        bare += context.ring.density[place(grid, x + dx, y + dy)] == 0
    return fraction(context.habitat, x, y, 4) < _WASTING * hunger * bare * bare
