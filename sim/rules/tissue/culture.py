"""Tissue as cells that crawl up a field of their own making, at constant mass.

The field is a bump of the crowding, so a cell seeks the place where its ring is as full as it likes. It also clings to
its neighbours, and has weight. Each tick it tries one step, and takes it by the rule of Metropolis: always if it gains,
and otherwise with a chance that halves with each unit lost. Clinging pulls the tissue together and the ring pushes it
apart, and the two meet in membranes round pores.
"""

from typing import NamedTuple

from sim.base.units import STANDARD_GRAVITY
from sim.cells.cell import material_at, place
from sim.cells.grid import SIDES, Grid, index
from sim.cells.layers import Layer
from sim.cells.marks import has_moved
from sim.cells.sweep import coins
from sim.jit.bits import first, signed
from sim.jit.kernel import helper, kernel, routine
from sim.model.roles import HUSK, TISSUE
from sim.model.version import Parameter, Trait, Version
from sim.physics.tissue.habitat import fraction, role_at
from sim.rules.tissue.ring import Curve, bump, level_at
from sim.rules.tissue.room import can_enter, sprout, step
from sim.rules.tissue.step import Crowd, GrowthContext, GrowthRule
from sim.world.turn import Turn
from sim.world.world import World

PACKING = Parameter(
    name="packing",
    about="The crowding that a cell of a culture seeks. Less opens pores into fronds, and more closes them.",
    default=0.42,
    minimum=0.1,
    maximum=0.8,
)
ADHESION = Parameter(
    name="adhesion",
    about="How strongly a cell of a culture clings to each neighbour. More gives fewer, smoother pores.",
    default=1.4,
    minimum=0,
    maximum=4,
)
DIVISIONS = Parameter(
    name="divisions",
    about="How many times over each cell of a culture may divide. Each can double the mass; at 0 it is constant.",
    default=0,
    minimum=0,
    maximum=16,
)

GENERATION = Layer("tissue_generation", 16)
"""How many of its divisions a cell has used."""

_CROWD = Crowd(TISSUE | HUSK)
"""Husk is scaffolding. If it did not count, tissue would draw back from a wound, which then could not close."""

_AROUND = (*SIDES, (1, -1), (1, 1), (-1, 1), (-1, -1))
_FIELD_REACH = 0.8
_FIELD_PULL = 100.0
_WEIGHT = 2.5  # what a step down gains at standard gravity
_DIVISION_CHANCE = 0.1


class _MoveWeights(NamedTuple):
    field: Curve
    adhesion: float
    weight: float
    divisions: int
    generations: int  # a row of `grid.narrow`, if `divisions` is not 0


def _field(world: World) -> Curve:
    return bump(world.settings.value("tissue", PACKING), _FIELD_REACH)


def _step(turn: Turn, context: GrowthContext) -> None:
    weight, generations = _WEIGHT * turn.gravity / STANDARD_GRAVITY, turn.slot(GENERATION) if turn[DIVISIONS] else 0
    _crawl(turn.grid, context, _MoveWeights(turn.scratch(_field), turn[ADHESION], weight, turn[DIVISIONS], generations))


VERSION = Version(
    id="culture",
    badge="default",
    summary="Cells crawl up a Lenia-style field, and form membranes and pores at constant mass.",
    why="It looks alive, and yet what you paint is all that there is: it neither floods the level nor dies out.",
    flaws="Gravity only biases its crawl, so it sinks slowly and never falls. It ignores cores.",
    choose_when="You want flesh, sponge or foam that keeps its size. It is best seen at low gravity.",
    demo="culture-dish",
    parameters=(PACKING, ADHESION, DIVISIONS),
    layers=(GENERATION,),
    traits=(Trait.IGNORES_CORES,),
    run=GrowthRule(_CROWD, _field, _step),
)


@kernel
def _crawl(grid: Grid, context: GrowthContext, urges: _MoveWeights) -> None:
    for nth in range(len(context.places)):
        x, y = signed(context.places[nth, 0]), signed(context.places[nth, 1])
        dx, dy = _AROUND[coins(context.habitat, x, y, 0) & 7]
        if not can_enter(grid, context.room, x + dx, y + dy):
            if urges.divisions:
                _trade(grid, context, urges.generations, x, y, dx, dy)
        elif _can_set_out(grid, context, x, y, dx, dy):
            if urges.divisions and _divide(grid, context, urges, x, y, dx, dy):
                continue
            if _gain(grid, context, urges, x, y, dx, dy) + _daring(context, x, y) >= 0:
                step(grid, x, y, x + dx, y + dy)


@helper
def _can_set_out(grid: Grid, context: GrowthContext, x: int, y: int, dx: int, dy: int) -> bool:
    """A slanting step needs a way round one corner or the other, or it would pass a diagonal wall."""
    if role_at(grid, context.habitat, x, y) != TISSUE or has_moved(grid, x, y):
        return False
    return _yields(grid, context, x + dx, y) or _yields(grid, context, x, y + dy)


@routine
def _yields(grid: Grid, context: GrowthContext, x: int, y: int) -> bool:
    return role_at(grid, context.habitat, x, y) == TISSUE or can_enter(grid, context.room, x, y)


@helper
def _gain(grid: Grid, context: GrowthContext, urges: _MoveWeights, x: int, y: int, dx: int, dy: int) -> float:
    here, there = level_at(context.ring, index(grid, x, y)), level_at(context.ring, index(grid, x + dx, y + dy))
    neighbours = _neighbours(grid, context, x + dx, y + dy) - 1 - _neighbours(grid, context, x, y)  # less itself
    return _FIELD_PULL * (urges.field[there] - urges.field[here]) + urges.adhesion * neighbours + urges.weight * dy


@helper
def _daring(context: GrowthContext, x: int, y: int) -> float:
    """How much a cell will lose by a step this tick. The chance that it is at least n is 2 to the power of -n."""
    return first(coins(context.habitat, x, y, 1)) + fraction(context.habitat, x, y, 2)


@helper
def _neighbours(grid: Grid, context: GrowthContext, x: int, y: int) -> int:
    total = 0
    for dx, dy in _AROUND:
        total += role_at(grid, context.habitat, x + dx, y + dy) & (TISSUE | HUSK) != 0
    return total


@routine
def _trade(grid: Grid, context: GrowthContext, generations: int, x: int, y: int, dx: int, dy: int) -> None:
    """Cells that share a side swap their generations, so that those of buried cells reach the surface to be used."""
    if (
        dx * dy == 0
        and role_at(grid, context.habitat, x, y) == role_at(grid, context.habitat, x + dx, y + dy) == TISSUE
    ):
        plane, here, there = grid.narrow[generations], place(grid, x, y), place(grid, x + dx, y + dy)
        plane[here], plane[there] = plane[there], plane[here]


@routine
def _divide(grid: Grid, context: GrowthContext, urges: _MoveWeights, x: int, y: int, dx: int, dy: int) -> bool:
    """A cell divides most readily where the field is high. Both halves are then a generation older."""
    generation = signed(grid.narrow[urges.generations, place(grid, x, y)])
    chance = _DIVISION_CHANCE * urges.field[level_at(context.ring, index(grid, x, y))]
    if generation >= urges.divisions or fraction(context.habitat, x, y, 3) >= chance:
        return False
    if not sprout(grid, context.habitat, context.room, x + dx, y + dy, material_at(grid, x, y)):
        return False
    grid.narrow[urges.generations, place(grid, x, y)] = generation + 1
    grid.narrow[urges.generations, place(grid, x + dx, y + dy)] = generation + 1
    return True
