"""Tissue as a body that its cores feed.

A body is the living cells that are joined by their sides. Each cell of core earns `income` a tick, and each cell of
tissue spends 1. A surplus buys new cells, so a body of N cells with C of core grows as dN/dt = (income C - N) / cost.
A body in deficit loses vigour, and then wastes away from its surface until it fits its income.
"""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.cells.cell import convert, place
from sim.cells.grid import SIDES, Grid
from sim.compiled.bits import signed
from sim.compiled.kernel import helper, kernel, routine
from sim.rules.tissue.budding import Habit, bud, habit_of
from sim.rules.tissue.common import Crowd, Dish, Life, set_vigour, vigour_at
from sim.rules.tissue.ring import CROWDING, Curve
from sim.rules.turn import Turn
from sim.rules.version import Parameter, Version
from sim.tissue.census import Places
from sim.tissue.habitat import FRAILTY, FULL_VIGOUR, fraction, role_at
from sim.tissue.roles import CORE, LIVING, TISSUE

if TYPE_CHECKING:
    from sim.world import World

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


class _Economy(NamedTuple):
    income: int
    cost: int
    reserve: int
    frailties: int


class _Flood(NamedTuple):
    members: Places  # one body after another
    found: NDArray[np.bool_]  # a plane of the grid


def _field(_: "World") -> Curve:
    """The room that there is to grow."""
    return 1 - CROWDING


def _step(turn: Turn, dish: Dish) -> None:
    economy = _Economy(turn[INCOME], turn[COST], turn[RESERVE], turn.slot(FRAILTY))
    flood = _Flood(np.empty_like(dish.places), turn.scratch(_nothing_found))
    _budget(turn.grid, dish, economy, turn.scratch(_habit), flood)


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
    run=Life(_CROWD, _field, _step),
)


def _habit(world: "World") -> Habit:
    return habit_of(world.settings.value("tissue", BRANCHING), world.settings.gravity)


def _nothing_found(world: "World") -> NDArray[np.bool_]:
    return np.zeros(world.cells.grid.state.size, np.bool_)


@kernel
def _budget(grid: Grid, dish: Dish, economy: _Economy, habit: Habit, flood: _Flood) -> None:
    start = 0
    for nth in range(len(dish.places)):
        stop = _gather(grid, dish, flood, start, signed(dish.places[nth, 0]), signed(dish.places[nth, 1]))
        if stop > start:
            body = flood.members[start:stop]
            surplus = _feed(grid, dish, economy, body)
            if surplus > 0:
                bud(grid, dish, habit, body, surplus / economy.cost, surplus)
        start = stop
    for nth in range(start):
        flood.found[place(grid, signed(flood.members[nth, 0]), signed(flood.members[nth, 1]))] = False


@helper
def _gather(grid: Grid, dish: Dish, flood: _Flood, start: int, x: int, y: int) -> int:
    """Lists the body of a cell from `start`, unless it is listed already. Returns where the list then ends."""
    stop = _enlist(grid, dish, flood, start, x, y)
    while start < stop:
        for dx, dy in SIDES:
            stop = _enlist(grid, dish, flood, stop, flood.members[start, 0] + dx, flood.members[start, 1] + dy)
        start += 1
    return stop


@helper
def _enlist(grid: Grid, dish: Dish, flood: _Flood, stop: int, x: int, y: int) -> int:
    at = place(grid, x, y)
    if flood.found[at] or not dish.ring.density[at]:
        return stop
    flood.found[at], flood.members[stop, 0], flood.members[stop, 1] = True, x, y
    return stop + 1


@routine
def _feed(grid: Grid, dish: Dish, economy: _Economy, body: Places) -> int:
    """Returns what is left of the body's income."""
    cores = 0
    for nth in range(len(body)):
        cores += role_at(grid, dish.habitat, signed(body[nth, 0]), signed(body[nth, 1])) == CORE
    upkeep = len(body) - cores
    surplus = economy.income * cores - upkeep
    hunger = max(-surplus / upkeep, _LEAST_HUNGER) if surplus < 0 else -1.0
    for nth in range(len(body)):
        x, y = signed(body[nth, 0]), signed(body[nth, 1])
        if role_at(grid, dish.habitat, x, y) == TISSUE:
            vigour = vigour_at(grid, economy.frailties, x, y) - int(hunger * FULL_VIGOUR / economy.reserve)
            set_vigour(grid, economy.frailties, x, y, vigour)
            if vigour <= 0 and surplus < 0 and _wastes(grid, dish, x, y, hunger):
                convert(grid, x, y, 0)
                surplus += 1
    return surplus


@helper
def _wastes(grid: Grid, dish: Dish, x: int, y: int, hunger: float) -> bool:
    bare = 0
    for dx, dy in SIDES:
        bare += dish.ring.density[place(grid, x + dx, y + dy)] == 0
    return fraction(dish.habitat, x, y, 4) < _WASTING * hunger * bare * bare
