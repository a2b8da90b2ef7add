"""The air, for measures. Each is a mean over the cells that hold air, gas or flame."""

from collections.abc import Callable
from functools import partial

import numpy as np

from sim.base.units import Region
from sim.measures.subject import Subject
from sim.physics.air import fields
from sim.world.world import World


def _mean(values: Callable[[World, Region], fields.Field], world: World, subject: Subject) -> float | None:
    region = (subject.region or world.cells.region).clipped(world.cells.region)
    found = values(world, region)
    chosen = ~np.isnan(found)
    if subject.material is not None:
        chosen &= world.cells.material[region.slices] == world.settings.materials.id_of(subject.material)
    return float(found[chosen].mean()) if chosen.any() else None


def _fronts(world: World, subject: Subject) -> int:
    region = subject.region or world.cells.region
    return sum(not Region(*front.charge.at, 1, 1).clipped(region).empty for front in world.blasts.fronts)


READERS: dict[str, tuple[str, Callable[[World, Subject], float | None]]] = {
    "air.pressure": ("The air's mean pressure, in atmospheres over the outside's", partial(_mean, fields.pressures)),
    "air.speed": ("The air's mean speed, in cells a second", partial(_mean, fields.speeds)),
    "air.x": ("The air's mean velocity, across", partial(_mean, partial(fields.velocities, axis="x"))),
    "air.y": ("The air's mean velocity, down", partial(_mean, partial(fields.velocities, axis="y"))),
    "air.oxygen": ("The air's mean oxygen, as a share of the outside's", partial(_mean, fields.oxygen)),
    "fronts": ("The shock fronts under way that started in the region", _fronts),
}
