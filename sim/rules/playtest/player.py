"""The character in a running world, where it also pushes bodies."""

import math

from msgspec.structs import replace

from sim.actors.playtest.state import Player
from sim.base.units import TICKS_PER_SECOND, Region
from sim.rules.playtest.stepping import STANCES, STANDING, Bump, Gait, drift, step, walker_of
from sim.rules.playtest.surroundings import Surroundings, has_left
from sim.world.turn import Turn
from sim.world.world import World

_STRONGEST_PUSH = 10  # how hard it pushes a body in a tick, in cells a second for a mass of its own area


def advanced(turn: Turn, player: Player, carried: float = 0.0, ride: int = 0) -> Player | None:
    """The character a tick later, or None if it has left the world. The last two are as for `drift`."""
    world, gait, me = turn.world, Gait.of(turn.world.settings), walker_of(player)
    if has_left(world, box := world.playtest.box(player)):
        return None
    across = math.ceil((max(abs(player.vx), gait.speed) + abs(carried)) / TICKS_PER_SECOND) + 1
    ground = Surroundings(world, box.grown(20 + across * math.ceil(gait.highest_step))).ground()
    if carried or ride:
        drift(ground, gait, me, carried, ride)
    if (bump := step(ground, gait, me, player.move, player.jump)).speed:
        _push_bodies(world, gait, bump)
    x, y, vx, vy, climb, stance, _, _ = me.item()
    if climb == player.climb and (STANCES[stance] == player.stance or stance != STANDING):
        climb = player.climb  # the hash leaves out a default only while it is the very same object
    return replace(
        player, x=x, y=y, vx=vx, vy=vy, climb=climb, stance=STANCES[stance], facing=player.move or player.facing
    )


def _push_bodies(world: World, gait: Gait, bump: Bump) -> None:
    side = 1 if bump.speed > 0 else -1
    for body in world.bodies.near(Region(bump.x, bump.y, 1, gait.height)):
        if (lag := (bump.speed - body.vx) * side * body.mass(world.settings.materials)) > 0:
            world.bodies.push(body.name, (side * min(lag, _STRONGEST_PUSH * gait.height * gait.width), 0))
