"""Draws each held body to its place and its angle, as a hand would that does not tire."""

import math

from msgspec.structs import replace

from sim.actors.bodies.body import Body
from sim.actors.bodies.holds import TOP_SPEED, Hold
from sim.base.units import TICKS_PER_SECOND, Point
from sim.world.world import World

_CLOSING = TICKS_PER_SECOND / 3  # of what is left of the way, a second

_TOP_SPIN = 6.0  # radians a second


def grip(world: World) -> None:
    """Gives each held body its force for this tick. A wall or a load can resist that, and a body in place can sleep."""
    for name, hold in list(world.bodies.holds.items()):
        if not (body := world.bodies.get(name)):
            del world.bodies.holds[name]
            continue
        world.bodies.holds[name] = moved = _advanced(hold)
        if moved is not hold:
            world.bodies.push(name, (0, 0))  # or it would fall asleep in a slow hand
        _pull(world, body, hold, ((moved.x - hold.x) * TICKS_PER_SECOND, (moved.y - hold.y) * TICKS_PER_SECOND))


def carry(world: World, name: str, to: Point, at_once: bool) -> bool:
    """Gives a held body a new place, and says whether it is held."""
    if hold := world.bodies.holds.get(name):
        x, y = float(to[0]), float(to[1])
        world.bodies.holds[name] = replace(hold, at=(x, y), speed=TOP_SPEED, **({"x": x, "y": y} if at_once else {}))
    return hold is not None


def _advanced(hold: Hold) -> Hold:
    dx, dy, step = hold.at[0] - hold.x, hold.at[1] - hold.y, hold.speed / TICKS_PER_SECOND
    if (distance := math.hypot(dx, dy)) > step:
        return replace(hold, x=hold.x + dx * step / distance, y=hold.y + dy * step / distance)
    return replace(hold, x=hold.at[0], y=hold.at[1]) if distance else hold


def _pull(world: World, body: Body, hold: Hold, hand_velocity: Point) -> None:
    dx, dy, table = hold.x - body.x, hold.y - body.y, world.settings.materials
    rate = min(_CLOSING, TOP_SPEED / (math.hypot(dx, dy) or 1))
    vx, vy = hand_velocity[0] + dx * rate, hand_velocity[1] + dy * rate
    spin = min(max(math.remainder(hold.angle - body.angle, math.tau) * _CLOSING, -_TOP_SPIN), _TOP_SPIN)
    mass, moment = body.mass(table), body.moment(table)
    ax, ay = (vx - body.vx) * TICKS_PER_SECOND, (vy - body.vy) * TICKS_PER_SECOND - world.settings.gravity
    world.bodies.apply_force(body.name, (mass * ax, mass * ay), torque=moment * (spin - body.spin) * TICKS_PER_SECOND)
