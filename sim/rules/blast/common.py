"""How a blast's wind moves things. Winds are in cells a second."""

import math
from typing import TYPE_CHECKING

from sim.bodies.body import Body
from sim.rules.debris.common import AfterEdit
from sim.rules.version import Parameter
from sim.units import Point

if TYPE_CHECKING:
    from sim.world import World

WIND = Parameter(
    name="wind",
    about="The speed that a blast gives to the lightest things at its centre.",
    default=600.0,
    minimum=0,
    maximum=3_000,
    unit="cells/s",
)

_SLUG = 0.25


def uptake(radius: float, width: float, mass: float) -> float:
    """The share of the wind's speed that a thing takes on, when struck by a slug of gas as wide as itself."""
    slug = _SLUG * radius * width
    return slug / (slug + mass)


def shove(world: "World", body: Body, radius: float, wind: Point, at: Point | None = None) -> None:
    left, top, right, bottom = body.frame
    mass = body.mass(world.settings.materials)
    taken = mass * uptake(radius, math.sqrt((right - left) * (bottom - top)), mass)
    world.bodies.push(body.name, (wind[0] * taken, wind[1] * taken), at)


def loosen(world: "World") -> None:
    """Gives `debris` a turn now, so that what a crater has cut loose is there to be pushed."""
    world.settings.version("debris").run(AfterEdit(world, "debris"))
    world.bodies.notice_edit()
