"""Food is bitten off where it is found, and eaten once it touches a nest."""

from sim.actors.ants.state import ACROSS, BRING_FOOD, BRING_SOIL, DOWN, SEEK_FOOD, SEEK_SOIL, Swarm
from sim.cells.cell import kind_at, properties_at
from sim.cells.grid import AIR, Grid, inside
from sim.jit.bits import count, signed
from sim.jit.kernel import helper, kernel, routine
from sim.rules.ants.carrying import pick_up, put_down, unload
from sim.rules.ants.context import Ant, AntContext, begin, is_ready, random_bits
from sim.rules.ants.pheromones import FOOD, HOME, STRONGEST, scent, smell
from sim.rules.ants.senses import in_reach, is_food, is_solid, openings

_LOST_STEPS = 3_000
_LONGEST_BITE = 16
_NEAR = 3
_WEAKENING = 24


@kernel
def forage(grid: Grid, ants: Swarm, context: AntContext) -> tuple[int, int]:
    """Returns how many cells changed, and how many loads were delivered."""
    changed = delivered = 0
    for nth, ant in enumerate(ants):
        if ant.errand == SEEK_SOIL and not context.digs:
            begin(ant, SEEK_FOOD)
        if not is_ready(ant):
            continue
        x, y = signed(ant.x), signed(ant.y)
        at_home, food = _touched(grid, x, y, random_bits(context, nth, 2))
        if at_home:
            scent(grid, context, HOME, x, y, STRONGEST)
        if at_home and ant.errand == BRING_FOOD:
            unload(context, ant)
            delivered += 1
        elif food >= 0 and _wants_food(grid, context, ant):
            _bite(grid, context, ant, x + ACROSS[food], y + DOWN[food])
            changed += 1
        elif (
            _gives_up(context, ant) and kind_at(grid, x, y) == AIR and (is_solid(grid, x, y + 1) or not context.gravity)
        ):
            put_down(grid, context, ant)
            changed += 1
    return changed, delivered


@helper
def _touched(grid: Grid, x: int, y: int, bits: int) -> tuple[bool, int]:
    """Whether a nest is in reach, and the heading of some food that is, or -1."""
    around, at_home, food = openings(grid, x, y), False, -1
    solids = in_reach(around) & ~around
    for nth in range(8 if solids else 0):
        heading = (nth ^ bits) & 7
        to_x, to_y = x + ACROSS[heading], y + DOWN[heading]
        if solids >> heading & 1 and is_solid(grid, to_x, to_y) and inside(grid, to_x, to_y):
            material = properties_at(grid, to_x, to_y)
            at_home |= material.nest != 0
            food = heading if material.edible else food
    return at_home, food


@helper
def _wants_food(grid: Grid, context: AntContext, ant: Ant) -> bool:
    """A digger leaves its work only for food that it knows the way home with."""
    if ant.errand == SEEK_SOIL:
        return smell(grid, context, HOME, signed(ant.x), signed(ant.y)) > 0
    return ant.errand == SEEK_FOOD


@helper
def _gives_up(context: AntContext, ant: Ant) -> bool:
    return (ant.errand == BRING_FOOD and ant.steps > _LOST_STEPS) or (ant.errand == BRING_SOIL and not context.digs)


@routine
def _bite(grid: Grid, context: AntContext, ant: Ant, x: int, y: int) -> None:
    """It takes the most exposed cell near the one that it touches, so that food shrinks without breaking up.

    Where the top of that column is bare it starts from there, or a heap would be left hanging.
    """
    top = y
    while context.gravity and is_food(grid, x, top - 1):
        top -= 1
    y = y if is_solid(grid, x, top - 1) else top
    for _ in range(_LONGEST_BITE):
        best, most = -1, _exposure(grid, context, x, y)
        for nth in range(8):
            heading = signed(ant.heading) + nth & 7
            to_x, to_y = x + ACROSS[heading], y + DOWN[heading]
            joined = is_food(grid, to_x, y) or is_food(grid, x, to_y)
            if joined and is_food(grid, to_x, to_y) and openings(grid, to_x, to_y):
                exposure = _exposure(grid, context, to_x, to_y)
                if exposure > most:
                    best, most = heading, exposure
        if best < 0:
            break
        x, y = x + ACROSS[best], y + DOWN[best]
    scent(grid, context, FOOD, signed(ant.x), signed(ant.y), STRONGEST)
    pick_up(grid, context, ant, x, y, BRING_FOOD)


@routine
def _exposure(grid: Grid, context: AntContext, x: int, y: int) -> int:
    """How many cells near it are open. A neck between two parts counts for less, and with gravity, height for more."""
    around = openings(grid, x, y)
    is_neck = count(around & ~(around << 1 | around >> 7)) > 1
    exposure = -_WEAKENING * is_neck
    for row in range(y - _NEAR, y + _NEAR + 1):
        for column in range(x - _NEAR, x + _NEAR + 1):
            exposure += not is_solid(grid, column, row)
    return exposure - 8 * y - _WEAKENING * is_solid(grid, x, y - 1) if context.gravity else exposure
