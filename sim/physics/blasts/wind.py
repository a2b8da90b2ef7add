"""How a blast's wind moves things. Winds are in cells a second."""

import math
from typing import Any

from msgspec.structs import replace

from sim.actors.bodies.body import Body
from sim.actors.playtest.state import Grenade, Player, cell_of, hurt, limited
from sim.base.units import Point, Region
from sim.model.version import Parameter, Trait
from sim.world.world import World

WIND = Parameter(
    name="wind",
    about="The speed that a blast gives to the lightest things at its centre.",
    default=600.0,
    minimum=0,
    maximum=3_000,
    unit="cells/s",
)

_SLUG = 0.25  # the mass of the gas that strikes a cell of width, for each cell of the crater's radius
_CHARACTER_DENSITY = 0.5
_CHARACTER_LOFT = 0.6  # of the wind across, which takes it off its feet
_BLAST_HARM = 100.0  # at the centre of a blast whose radius is the character's height
_GRENADE_MASS = 3.0


def uptake(radius: float, width: float, mass: Any) -> Any:
    """The share of the wind's speed that a mass, or an array of them, takes on."""
    slug = _SLUG * radius * width
    return slug / (slug + mass)


def character_mass(box: Region) -> float:
    return _CHARACTER_DENSITY * box.width * box.height


def shove(world: World, body: Body, radius: float, wind: Point, at: Point | None = None) -> None:
    if any(wind):
        left, top, right, bottom = body.frame
        mass = body.mass(world.settings.materials)
        taken = mass * uptake(radius, math.sqrt((right - left) * (bottom - top)), mass)
        world.bodies.push(body.name, (wind[0] * taken, wind[1] * taken), at)


def playtest_targets(world: World) -> list[tuple[int, Region, float]]:
    """The number, cells and speed of each grenade, and of the character, whose number is 0."""
    playtest = world.playtest.state
    things = [(each.number, cell_of(each.x, each.y), _speed(each)) for each in playtest.grenades]
    return [(0, world.playtest.box(playtest.player), _speed(playtest.player)), *things] if playtest.player else things


def knock(world: World, number: int, radius: float, wind: Point) -> None:
    """Blows one of the `playtest_targets` away."""
    playtest = world.playtest.state
    if number:
        share = uptake(radius, 1, _GRENADE_MASS)
        flying = (_blown(each, wind, share) if each.number == number else each for each in playtest.grenades)
        world.playtest.state = replace(playtest, grenades=tuple(flying))
    elif playtest.player and any(wind):
        box = world.playtest.box(playtest.player)
        share = uptake(radius, box.height, character_mass(box))
        player = playtest.player
        if world.settings.has("playtest", Trait.HURTS):
            share_of_wind = math.sqrt(wind[0] * wind[0] + wind[1] * wind[1]) / world.settings.value("blast", WIND)
            player = hurt(player, _BLAST_HARM * share_of_wind * math.sqrt(radius / box.height))
        if player.stance == "standing":
            wind = wind[0], min(wind[1], 0) - _CHARACTER_LOFT * abs(wind[0])
        knocked = replace(player, stance="knocked")
        world.playtest.state = replace(playtest, player=_blown(knocked, wind, share))


def _speed(thing: Player | Grenade) -> float:
    return abs(thing.vx) + abs(thing.vy)


def _blown(thing: Any, wind: Point, share: float) -> Any:
    return replace(thing, vx=limited(thing.vx + wind[0] * share), vy=limited(thing.vy + wind[1] * share))
