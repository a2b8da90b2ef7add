"""A step: an ant lays its pheromones, and goes on, up the one that it follows if it can smell that."""

from sim.actors.ants.state import ACROSS, BRING_FOOD, BRING_SOIL, DOWN, SEEK_SOIL, Swarm
from sim.cells.grid import CHUNK, REPAINT, Grid, inside
from sim.jit.bits import scramble, signed
from sim.jit.kernel import helper, kernel
from sim.rules.ants.context import STEP, Ant, AntContext, happens, incremented, is_ready, random_bits
from sim.rules.ants.pheromones import FACE, FADING_CELLS, HOME, STRONGEST, extend_trail, scent, smell
from sim.rules.ants.senses import has_grip, in_reach, openings, scorches

_DIAGONAL_STEP = round(STEP * 2**0.5)
_SPELL_BITS = 7  # an ant decides afresh every 128 ticks whether it is scouting
_HOMING_STEPS = 200

# A step's appeal is the sum of these.
_TURNS = (0, -195, -420, -700, -950)  # by eighths of a circle
_WHIM = 0xFF  # at most, by chance
_UPHILL = 480  # for a gain of one cell's fading; twice as much counts, and no more
_DESCENT = 110
_OUTWARD = 400
_HEAT = -10_000


@kernel
def walk(grid: Grid, ants: Swarm, context: AntContext) -> None:
    for nth, ant in enumerate(ants):
        if is_ready(ant):
            x, y = signed(ant.x), signed(ant.y)
            ways = _ways(grid, context, x, y)
            for which in range(4 if context.digs else 2):
                if _lays(ant, which):
                    extend_trail(grid, context, which, x, y, ways)
            heading = _choose(grid, context, ant, ways, random_bits(context, nth, 1))
            if heading >= 0:
                advance(grid, ant, heading)
            ant.stride -= _DIAGONAL_STEP if heading & 1 else STEP
            ant.steps = incremented(ant.steps)


@helper
def advance(grid: Grid, ant: Ant, heading: int) -> None:
    """The painter repaints the chunks round a changed one, which covers the cells that the ant has left."""
    ant.x += ACROSS[heading]
    ant.y += DOWN[heading]
    ant.heading, ant.last_step, ant.step_before = heading, heading, ant.last_step
    grid.touched[ant.y // CHUNK, ant.x // CHUNK] |= REPAINT


@helper
def _ways(grid: Grid, context: AntContext, x: int, y: int) -> int:
    """The headings in which it could step."""
    ways = openings(grid, x, y)
    ways &= in_reach(ways)
    for heading in range(8):
        to_x, to_y = x + ACROSS[heading], y + DOWN[heading]
        if ways >> heading & 1 and not (
            inside(grid, to_x, to_y) and (not context.gravity or has_grip(grid, to_x, to_y))
        ):
            ways ^= 1 << heading
    return ways


@helper
def _lays(ant: Ant, which: int) -> bool:
    """A carrier marks the way to where it got its load. Every ant marks the ways back, unless it is following one."""
    return which != ant.errand if which & 1 else which ^ 1 == ant.errand


@helper
def _choose(grid: Grid, context: AntContext, ant: Ant, ways: int, bits: int) -> int:
    """The heading of its next step, or -1."""
    x, y, which = signed(ant.x), signed(ant.y), _followed(grid, context, ant)
    here = 0 if which < 0 else smell(grid, context, which, x, y)
    climbs = which >= 0 and _has_uphill(grid, context, which, x, y, ways, here)
    if not climbs and 0 < here < STRONGEST:
        scent(grid, context, which, x, y, 0)  # the trail ends here with nothing, so ants rub it out from that end
    best, most = -1, 0
    for heading in range(8):
        if ways >> heading & 1:
            to_x, to_y, turn = x + ACROSS[heading], y + DOWN[heading], heading - signed(ant.heading) & 7
            appeal = _TURNS[min(turn, 8 - turn)] + (bits >> 8 * heading & _WHIM)
            if climbs:
                gain = (smell(grid, context, which, to_x, to_y) - here) * FADING_CELLS * (5 if heading & 1 else 7)
                appeal += min(max(_UPHILL * gain // (7 * here + 1), -2 * _UPHILL), 2 * _UPHILL)
            elif ant.errand == SEEK_SOIL:
                appeal += _DESCENT * DOWN[heading]
            elif ant.errand == BRING_SOIL and ant.indoors == 0:
                appeal += _OUTWARD * ACROSS[heading] * _side(ant)
            if context.any_heat and scorches(grid, context, to_x, to_y):
                appeal += _HEAT
            if best < 0 or appeal > most:
                best, most = heading, appeal
    return best


@helper
def _side(ant: Ant) -> int:
    """Which way it hauls spoil, or the shaft's slant would send all one way. It changes over on a long haul."""
    return (signed(ant.temper) >> 4 ^ signed(ant.steps) >> 8) % 2 * 2 - 1


@helper
def _followed(grid: Grid, context: AntContext, ant: Ant) -> int:
    """The pheromone that it heeds, or -1. A digger in the open with no trail to follow goes home, where the nest is."""
    errand = signed(ant.errand)
    if errand & 1:
        return errand if context.digs or errand == BRING_FOOD else -1
    temper = signed(ant.temper)
    if happens(scramble(temper << 32 | context.tick + temper >> _SPELL_BITS), context.scouts):
        return -1
    lost = errand == SEEK_SOIL and not smell(grid, context, FACE, signed(ant.x), signed(ant.y))
    return HOME if lost and ant.indoors == 0 and ant.steps < _HOMING_STEPS else errand


@helper
def _has_uphill(grid: Grid, context: AntContext, which: int, x: int, y: int, ways: int, here: int) -> bool:
    for heading in range(8):
        if ways >> heading & 1 and smell(grid, context, which, x + ACROSS[heading], y + DOWN[heading]) > here:
            return True
    return False
