"""What hurts the character in one tick, in points of health. A blast does so as it passes."""

import math

import numpy as np
from msgspec.structs import replace

from sim.actors.bodies.raster import covered
from sim.actors.playtest.state import Player
from sim.base.units import TICKS_PER_SECOND, Region
from sim.cells.grid import AIR, FIRE, FULL, LIQUID
from sim.cells.masks import Mask
from sim.physics.heat.temperatures import temperatures
from sim.world.world import World

_FALL_HARM = 0.4  # for each cell a second past the speed that is safe
_SAFE_BLOW, _HEAVIEST, _BLOW_HARM = 60.0, 300.0, 1 / 600  # cells a second; a mass; for each of the two multiplied
_FLAME_HARM, _ACID_HARM = 0.8, 1.2
_SCALDING, _KELVIN_A_POINT = 340.0, 350.0


def of_landing(before: Player, after: Player, safe_speed: float) -> float:
    """Liquid breaks a fall."""
    landed = before.vy > safe_speed and after.vy <= 0 and after.stance != "swimming"
    return _FALL_HARM * (before.vy - safe_speed) * landed


def of_debris(world: World, player: Player, box: Region) -> float:
    """From the bodies that have flown into it since the last tick."""
    harm = 0.0
    for body in world.bodies.near(box):
        vx, vy = body.vx - player.vx, body.vy - player.vy
        speed = min(math.sqrt(vx * vx + vy * vy), math.sqrt(body.vx * body.vx + body.vy * body.vy))
        if speed > _SAFE_BLOW and covered(body, trunk := box._replace(height=box.height * 2 // 3)).any():
            earlier = replace(body, x=body.x - vx / TICKS_PER_SECOND, y=body.y - vy / TICKS_PER_SECOND)
            if not covered(earlier, trunk).any():
                harm += _BLOW_HARM * min(body.mass(world.settings.materials), _HEAVIEST) * (speed - _SAFE_BLOW)
    return harm


def of_cells(world: World, box: Region) -> float:
    """From flames and corrosive liquid in its box, and from hot matter there or under its feet."""
    cells = world.cells
    if (region := box._replace(height=box.height + 1).clipped(cells.region)).empty:
        return 0.0
    kinds, corrosive = cells.kinds(region), world.cached(_corrosive)[cells.material[region.slices]].any()
    hottest = float(temperatures(world, region)[(kinds != AIR) & (kinds != FIRE)].max(initial=0))
    flames = _FLAME_HARM * bool((kinds == FIRE).any())
    return flames + _ACID_HARM * bool(corrosive) + max(hottest - _SCALDING, 0) / _KELVIN_A_POINT


def is_under(world: World, box: Region) -> bool:
    """Whether liquid covers its head."""
    head = box._replace(height=1).clipped(world.cells.region)
    wet = (world.cells.kinds(head) == LIQUID) & (world.cells.amounts(head) >= FULL // 2)
    return not head.empty and bool(wet.all())


def _corrosive(world: World) -> Mask:
    """The loose materials that eat living matter."""
    known = world.settings.materials
    eaters = (
        each.pair - {name} for each in known.reactions if each.chance for name in each.consumed if known[name].dies_to
    )
    names = {name for pair in eaters for name in pair if known[name].kind not in ("static", "air")}
    return np.array([name in names for name in known])
