"""A digger grips a loose or marked grain, works it free, carries it into the open, and drops it."""

from sim.actors.ants.state import ACROSS, BRING_SOIL, DOWN, GRIPPING, SEEK_FOOD, SEEK_SOIL, STRAINING, WALKING, Swarm
from sim.cells.cell import kind_at, properties_at
from sim.cells.grid import AIR, MATERIAL_MASK, POWDER, Grid
from sim.jit.bits import signed
from sim.jit.kernel import helper, kernel, routine
from sim.physics.powder.slopes import Treads, overhangs
from sim.rules.ants.carrying import pick_up, put_down
from sim.rules.ants.context import Ant, AntContext, begin, happens, incremented, is_ready, random_bits
from sim.rules.ants.marks import DIG, LEAD, SPOIL, DigRules, can_lift, can_remove, mark_at, set_mark
from sim.rules.ants.pheromones import FACE, FOOD, OUTDOORS, STRONGEST, scent, smell
from sim.rules.ants.senses import in_reach, is_outdoors, is_solid, openings
from sim.rules.ants.tunnel_starts import start_branch, start_shaft, would_branch, would_start_shaft
from sim.rules.ants.tunnels import pass_lead
from sim.rules.ants.walking import advance

_GRIP_TICKS, _STRAIN_TICKS = 10, 240
_PATIENCE = 600  # steps with no work, after which an ant tries the other trade
_TRAPPED = 2_000  # steps without coming into the open, after which it burrows up
_DROP_CHANCE = 0.25  # at each step on level ground
_SHORTEST_HAUL = 20  # steps, so that an open pit is not filled as it is dug
_HOLLOW_WIDTH = 6  # each way
_SHAFT_CHANCE = 1 / 16
_DOORWAY = 3  # steps from the open, within which spoil is left where it lies
_BELOW, _ABOVE = 2, 6


@kernel
def dig(grid: Grid, ants: Swarm, context: AntContext, dig_rules: DigRules, treads: Treads) -> tuple[int, int]:
    """Returns how many cells changed, and how many ants are `STRAINING`."""
    changed = straining = 0
    surveyed = False  # the search for a nest is long, so one ant a tick may make it
    for nth, ant in enumerate(ants):
        x, y, bits = signed(ant.x), signed(ant.y), random_bits(context, nth, 3)
        if GRIPPING <= ant.pose <= STRAINING:
            changed += _hold_on(grid, context, dig_rules, ant, bits)
        elif is_ready(ant):
            _take_bearings(grid, context, ant)
            if ant.errand == BRING_SOIL and _would_drop(grid, ant, bits) and _suits_spoil(grid, treads, ant):
                _drop(grid, context, dig_rules, ant)
                changed += 1
            elif ant.indoors > _TRAPPED and kind_at(grid, x, y - 1) == POWDER:
                advance(grid, ant, _ABOVE)
                ant.stride = -1
            elif ant.errand == SEEK_SOIL and not _grip(grid, context, dig_rules, ant, bits):
                if would_branch(dig_rules, ant, bits):
                    start_branch(grid, context, dig_rules, x, y, bits)
                elif not (surveyed or ant.indoors) and happens(bits, _SHAFT_CHANCE):
                    surveyed = would_start_shaft(grid, context, dig_rules, ant)
                    if surveyed:
                        start_shaft(grid, context, dig_rules, x, y, bits)
        straining += ant.pose == STRAINING
    return changed, straining


@routine
def take(grid: Grid, context: AntContext, dig_rules: DigRules, ant: Ant, bits: int) -> None:
    """Picks up the grain that it grips."""
    x, y = gripped(ant)
    planned = mark_at(grid, dig_rules, x, y) >= DIG
    pass_lead(grid, context, dig_rules, x, y, bits)
    pick_up(grid, context, ant, x, y, BRING_SOIL)
    ant.pose = WALKING
    if planned:
        scent(grid, context, FACE, x, y, STRONGEST)


@helper
def gripped(ant: Ant) -> tuple[int, int]:
    return ant.x + ACROSS[ant.heading], ant.y + DOWN[ant.heading]


@helper
def _take_bearings(grid: Grid, context: AntContext, ant: Ant) -> None:
    x, y = signed(ant.x), signed(ant.y)
    ant.indoors = 0 if is_outdoors(grid, x, y) else incremented(ant.indoors)
    if ant.indoors == 0:
        scent(grid, context, OUTDOORS, x, y, STRONGEST)
    if ant.steps > _PATIENCE and ant.errand == SEEK_SOIL:
        begin(ant, SEEK_FOOD)
    elif ant.steps > _PATIENCE and ant.errand == SEEK_FOOD and not smell(grid, context, FOOD, x, y):
        begin(ant, SEEK_SOIL)


@helper
def _grip(grid: Grid, context: AntContext, dig_rules: DigRules, ant: Ant, bits: int) -> bool:
    """Loose grains come first, then low ones. A lead comes last, so that its tunnel has its full width."""
    x, y = signed(ant.x), signed(ant.y)
    around = openings(grid, x, y)
    solids, best, most = in_reach(around) & ~around, -1, 0
    for heading in range(8):
        to_x, to_y = x + ACROSS[heading], y + DOWN[heading]
        if solids >> heading & 1:
            mark, loose = (
                mark_at(grid, dig_rules, to_x, to_y),
                ant.indoors > _DOORWAY and _is_loose(grid, dig_rules, to_x, to_y),
            )
            appeal = 32 + 64 * loose + 4 * DOWN[heading] - 16 * (mark == LEAD) + (bits >> 24 + 4 * heading & 3)
            if (loose or mark >= DIG) and appeal > most and can_remove(grid, dig_rules, to_x, to_y):
                best, most = heading, appeal
    if best >= 0:
        ant.heading, ant.held, ant.pose = best, 0, GRIPPING
    return best >= 0


@helper
def _is_loose(grid: Grid, dig_rules: DigRules, x: int, y: int) -> bool:
    return kind_at(grid, x, y) == POWDER and (
        mark_at(grid, dig_rules, x, y) == SPOIL or properties_at(grid, x, y).cohesion == 0
    )


@routine
def _hold_on(grid: Grid, context: AntContext, dig_rules: DigRules, ant: Ant, bits: int) -> bool:
    """Returns whether the grain came free. An ant that strains calls others to it."""
    x, y = gripped(ant)
    ant.held = min(signed(ant.held) + 1, _STRAIN_TICKS)
    if ant.errand != SEEK_SOIL or not can_remove(grid, dig_rules, x, y):
        ant.pose = WALKING
    elif ant.held == _STRAIN_TICKS:
        ant.pose, ant.steps = WALKING, min(signed(ant.steps) + _STRAIN_TICKS, _PATIENCE + 1)
    elif not can_lift(grid, dig_rules, x, y):
        ant.pose = STRAINING
        scent(grid, context, FACE, signed(ant.x), signed(ant.y), STRONGEST)
    elif ant.held >= _GRIP_TICKS:
        take(grid, context, dig_rules, ant, bits)
        return True
    return False


@helper
def _would_drop(grid: Grid, ant: Ant, bits: int) -> bool:
    """It is likelier to in a hollow than on a crest, which keeps a mound round."""
    if ant.steps < _SHORTEST_HAUL or (ant.indoors and ant.steps <= _TRAPPED):
        return False
    x, y, hollowness = signed(ant.x), signed(ant.y), 0
    for dx in range(-_HOLLOW_WIDTH, _HOLLOW_WIDTH + 1):
        for dy in range(-2, 4):
            hollowness += is_solid(grid, x + dx, y + dy) - (dy > 0)
    return happens(bits, _DROP_CHANCE * (1 + hollowness / (2 * _HOLLOW_WIDTH)))


@routine
def _suits_spoil(grid: Grid, treads: Treads, ant: Ant) -> bool:
    """On the ground, clear of any home, where a grain would lie within its angle of repose."""
    x, y = signed(ant.x), _floor(grid, ant)
    if kind_at(grid, x, y) != AIR or not is_solid(grid, x, y + 1):
        return False
    if ant.steps > _TRAPPED:
        return True
    for heading in range(8):
        if properties_at(grid, x + ACROSS[heading], y + DOWN[heading]).nest:
            return False
    material = signed(ant.matter) & MATERIAL_MASK
    return not (overhangs(grid, treads, material, x, y, -1) or overhangs(grid, treads, material, x, y, 1))


@helper
def _floor(grid: Grid, ant: Ant) -> int:
    """The row in which it would drop its load. It can reach down into a notch that it is stepping over."""
    x, y = signed(ant.x), signed(ant.y)
    return y + (is_solid(grid, x, y + 2) and not is_solid(grid, x, y + 1))


@helper
def _drop(grid: Grid, context: AntContext, dig_rules: DigRules, ant: Ant) -> None:
    if _floor(grid, ant) > ant.y:
        advance(grid, ant, _BELOW)
    put_down(grid, context, ant)
    set_mark(grid, dig_rules, signed(ant.x), signed(ant.y), SPOIL)
    ant.stride = -1
