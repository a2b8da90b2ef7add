"""As `walker`, with health (`hazards`). The character also goes with the body that it stands on, and with a current."""

import math
from dataclasses import replace as revised
from functools import partial

from msgspec.structs import replace

from sim.actors.bodies.raster import covered
from sim.actors.playtest import parameters
from sim.actors.playtest.state import Player, hurt, limited
from sim.base.units import TICKS_PER_SECOND, Region
from sim.cells.grid import LIQUID, Grid
from sim.jit.kernel import kernel
from sim.model.version import Parameter, Trait
from sim.physics.liquid.currents import scope_of, stream
from sim.physics.liquid.drops import LiquidScope
from sim.rules.playtest import hazards, player, walker
from sim.world.turn import Turn

SAFE_FALL = Parameter(
    name="safe_fall", about="How far it falls unhurt", default=40.0, minimum=0, maximum=10_000, unit="cells"
)
BREATH = Parameter(
    name="breath", about="How long it holds its breath", default=300, minimum=0, maximum=1_000_000, unit="ticks"
)

_DROWNING = 0.5  # points a tick
_DEAD_TICKS = 60
_LONGEST_RIDE = 8  # rows a tick
_SLOWEST_CURRENT = 1.0  # cells a second


def _advanced(turn: Turn, before: Player) -> Player:
    world, start = turn.world, before.start or (before.x, before.y)
    if before.dead >= _DEAD_TICKS:
        return Player(*start, start=start, move=before.move, jump=before.jump)
    limp = before if before.health else replace(before, move=0, jump=False)
    after = player.advanced(turn, limp, *_carriage(turn, before))
    if not (after and before.health):
        return replace(
            after or before, health=0.0, start=start, dead=before.dead + 1, move=before.move, jump=before.jump
        )
    box = world.playtest.box(after)
    breathless = min(before.breathless + 1, turn[BREATH] + 1) if hazards.is_under(world, box) else 0
    harm = hazards.of_landing(
        before, after, math.sqrt(2 * turn.gravity * max(turn[SAFE_FALL], turn[parameters.JUMP] + 2))
    )
    harm += (
        hazards.of_debris(world, after, box) + hazards.of_cells(world, box) + _DROWNING * (breathless > turn[BREATH])
    )
    return hurt(replace(after, start=start, breathless=breathless), harm)


def _carriage(turn: Turn, me: Player) -> tuple[float, int]:
    """How fast it is carried across, and how many rows its floor may have moved."""
    world, box = turn.world, turn.world.playtest.box(me)
    for body in world.bodies.near(box.grown(_LONGEST_RIDE)) if me.stance == "standing" else ():
        vx, vy = body.velocity_at((me.x, me.y))
        rows = min(math.ceil(abs(vy) / TICKS_PER_SECOND), _LONGEST_RIDE)
        if covered(body, Region(box.x, box.bottom - rows, box.width, 2 * rows + 1)).any():
            return limited(vx), rows
    if world.cells.may_hold(LIQUID) and not (part := box.clipped(world.cells.region)).empty:
        scope, depth = scope_of(turn), float((world.cells.kinds(part) == LIQUID).mean())
        speed = (
            _current(turn.grid, scope, part.x, part.right, part.y, part.bottom) * TICKS_PER_SECOND * min(2 * depth, 1)
        )
        return limited(speed) * (abs(speed) > _SLOWEST_CURRENT), 0
    return 0.0, 0


@kernel
def _current(grid: Grid, scope: LiquidScope, left: int, right: int, top: int, bottom: int) -> float:
    total = 0.0
    for x in range(left, right):
        total += stream(grid, scope, x, top, bottom)
    return total / (right - left)


VERSION = revised(
    walker.VERSION,
    id="mortal",
    badge="selectable",
    default_from=2,
    summary="As walker, with health. It rides bodies, is swept along by currents, and comes back at its start.",
    why="A level that can be crossed but not survived is not finished.",
    flaws=(
        "Sand, water and bodies pass through the character, and it needs no oxygen. The search for where it can get to"
        " knows nothing of harm."
    ),
    choose_when="Hazards matter.",
    demo="gauntlet",
    parameters=(*parameters.ALL, SAFE_FALL, BREATH),
    traits=(Trait.HURTS,),
    run=partial(walker.run, advanced=_advanced),
)
