"""What happens to an ant whatever its errand: it clings or falls, digs out, swims, and is harmed and dies.

All of this moves it along one axis at a time, so it never passes a wall.
"""

from sim.actors.ants.state import (
    ACROSS,
    ADRIFT,
    CORPSE_TICKS,
    DOWN,
    FATAL_HARM,
    FLYING,
    GONE,
    GRIPPING,
    NEW,
    PER_CELL,
    STRAINING,
    WALKING,
    Swarm,
)
from sim.cells.cell import kind_at
from sim.cells.grid import AIR, CHUNK, POWDER, REPAINT, STATIC, Grid, inside
from sim.jit.bits import signed
from sim.jit.kernel import helper, kernel, routine
from sim.rules.ants.carrying import put_down
from sim.rules.ants.context import STEP, Ant, AntContext, begin, is_alive, random_bits, trade, turn_round
from sim.rules.ants.senses import has_grip, is_food, is_open, is_solid, is_wet, scorches
from sim.rules.ants.walking import advance

FASTEST = 8 * PER_CELL

_RIGHT, _BELOW, _LEFT, _ABOVE = 0, 2, 4, 6
_SCORCH = 24  # the harm of a tick beside fire. A tick under liquid does 1, and a tick of safety undoes 1
_LABOURED_STEP = 3 * STEP
_DRAG = 16  # an ant in flight loses one part in this many of its speed each tick
_SLOW = PER_CELL // 4  # the speed under which it catches hold
_SHIFT_FROM_WALL = 64


@kernel
def survive(grid: Grid, ants: Swarm, context: AntContext) -> tuple[int, int]:
    """Returns how many ants are still moving, and how many are `GONE`."""
    moving = gone = 0
    for nth, ant in enumerate(ants):
        if ant.pose == NEW:
            _arrive(grid, context, ant)
        pace = context.pace * (28 + (signed(ant.temper) & 7)) >> 5
        ant.stride = min(ant.stride, 0) + max(pace, 1)
        _suffer(grid, context, ant)
        if GRIPPING <= ant.pose <= STRAINING and not (context.digs and is_alive(ant)):
            ant.pose = WALKING
        moving += _keep_footing(grid, context, ant, random_bits(context, nth, 0)) | is_alive(ant)
        if not is_alive(ant) and ant.pose != GONE:
            _decay(grid, context, ant)
        gone += ant.pose == GONE
    return moving, gone


@routine
def _arrive(grid: Grid, context: AntContext, ant: Ant) -> None:
    """Diggers that are put in the ground start on its surface. Any ant that is put in a wall starts beside it."""
    x, y = signed(ant.x), signed(ant.y)
    ant.pose = WALKING
    begin(ant, trade(context, ant))
    top = y
    while context.digs and top >= 0 and is_solid(grid, x, top):
        top -= 1
    if context.digs and top >= 0:
        _put(grid, ant, x, top)
    elif kind_at(grid, x, y) == STATIC:
        for distance in range(1, _SHIFT_FROM_WALL):
            for nth in range(8):
                heading = signed(ant.heading) + nth & 7
                to_x, to_y = x + distance * ACROSS[heading], y + distance * DOWN[heading]
                if inside(grid, to_x, to_y) and kind_at(grid, to_x, to_y) != STATIC:
                    _put(grid, ant, to_x, to_y)
                    return


@helper
def _put(grid: Grid, ant: Ant, x: int, y: int) -> None:
    grid.touched[ant.y // CHUNK, ant.x // CHUNK] |= REPAINT
    grid.touched[y // CHUNK, x // CHUNK] |= REPAINT
    ant.x, ant.y = x, y


@helper
def _suffer(grid: Grid, context: AntContext, ant: Ant) -> None:
    x, y = signed(ant.x), signed(ant.y)
    if is_alive(ant):
        harm = 1 if is_wet(grid, x, y) else -1
        if context.any_heat and scorches(grid, context, x, y):
            harm = _SCORCH
        if kind_at(grid, x, y) == STATIC and not is_food(grid, x, y):
            harm = FATAL_HARM
        ant.harm = min(max(signed(ant.harm) + harm, 0), FATAL_HARM)


@helper
def _keep_footing(grid: Grid, context: AntContext, ant: Ant, bits: int) -> bool:
    """Returns whether it moved."""
    x, y = signed(ant.x), signed(ant.y)
    if not is_open(grid, x, y):
        ant.pose, ant.vx, ant.vy = ADRIFT, 0, 0
        return ant.stride >= 0 and _struggle(grid, context, ant, bits)
    held = context.gravity == 0 or has_grip(grid, x, y)
    if held and abs(ant.vx) + abs(ant.vy) < _SLOW:
        ant.vx = ant.vy = 0
        if ant.pose >= ADRIFT:
            ant.pose = WALKING
        return False
    if ant.vy >= 0 and context.gravity > 0 and is_wet(grid, x, y + 1):
        ant.pose, ant.vx, ant.vy = ADRIFT, 0, 0
        return ant.stride >= 0 and is_alive(ant) and _paddle(grid, ant, bits)
    ant.pose = FLYING
    _fly(grid, context, ant, bits)
    return True


@routine
def _struggle(grid: Grid, context: AntContext, ant: Ant, bits: int) -> bool:
    """Through powder or liquid: to air if any is beside it, or else up, or else onward. The dead only float up."""
    x, y = signed(ant.x), signed(ant.y)
    best, most = -1, 0
    for heading in range(0, 8, 2):
        to_x, to_y = x + ACROSS[heading], y + DOWN[heading]
        rises = heading == _ABOVE and context.gravity > 0
        if _lets_pass(grid, ant, to_x, to_y) and (is_alive(ant) or rises):
            sinks, onward = heading == _BELOW and context.gravity > 0, heading == ant.heading
            appeal = 12 + 32 * rises - 8 * sinks + 5 * onward + (bits >> 2 * heading & 7)
            appeal += 64 * (is_open(grid, to_x, to_y) and not sinks)
            if appeal > most:
                best, most = heading, appeal
    if best < 0:
        return False
    advance(grid, ant, best)
    ant.stride = -_LABOURED_STEP
    return True


@helper
def _lets_pass(grid: Grid, ant: Ant, x: int, y: int) -> bool:
    """A swimmer cannot burrow. A load that the dead hold works its way up. Food on top of an ant is no wall."""
    if is_food(grid, signed(ant.x), signed(ant.y)) and inside(grid, x, y):
        return kind_at(grid, x, y) != STATIC or is_food(grid, x, y)
    here, there = kind_at(grid, signed(ant.x), signed(ant.y)), kind_at(grid, x, y)
    burrows = here == POWDER if is_alive(ant) else ant.matter != 0
    return inside(grid, x, y) and here != STATIC and (there < POWDER or (there == POWDER and burrows))


@routine
def _paddle(grid: Grid, ant: Ant, bits: int) -> bool:
    """Along the top of a liquid, until it finds a shore."""
    heading = _RIGHT if (ACROSS[ant.heading] or (bits & 2) - 1) > 0 else _LEFT
    if not inside(grid, ant.x + ACROSS[heading], ant.y) or is_solid(grid, ant.x + ACROSS[heading], signed(ant.y)):
        ant.heading = heading
        turn_round(ant)
        return False
    advance(grid, ant, heading)
    ant.stride = -_LABOURED_STEP
    return True


@routine
def _fly(grid: Grid, context: AntContext, ant: Ant, bits: int) -> None:
    """A fraction of a cell is a chance of a whole one. It stops dead at whatever it hits."""
    ant.vx, ant.vy = _dragged(signed(ant.vx)), _dragged(signed(ant.vy) + context.gravity)
    across = (abs(ant.vx) + (bits & PER_CELL - 1)) // PER_CELL
    down = (abs(ant.vy) + (bits >> 8 & PER_CELL - 1)) // PER_CELL
    for nth in range(across + down):
        if (nth + 1) * across // (across + down) > nth * across // (across + down):
            heading = _RIGHT if ant.vx > 0 else _LEFT
        else:
            heading = _BELOW if ant.vy > 0 else _ABOVE
        x, y = ant.x + ACROSS[heading], ant.y + DOWN[heading]
        if not is_open(grid, x, y):
            ant.vx = ant.vy = 0
            return
        if not inside(grid, x, y):
            ant.pose = GONE
            return
        advance(grid, ant, heading)


@helper
def _dragged(speed: int) -> int:
    left = min(abs(speed), FASTEST)
    left -= left // _DRAG
    return left if speed > 0 else -left


@routine
def _decay(grid: Grid, context: AntContext, ant: Ant) -> None:
    """A corpse lasts until it has let go of its load, which needs a cell of air."""
    if ant.matter and ant.pose != FLYING and kind_at(grid, signed(ant.x), signed(ant.y)) == AIR:
        put_down(grid, context, ant)
    if ant.harm < FATAL_HARM + CORPSE_TICKS:
        ant.harm += 1
        grid.touched[ant.y // CHUNK, ant.x // CHUNK] |= REPAINT
    elif not ant.matter:
        ant.pose = GONE
