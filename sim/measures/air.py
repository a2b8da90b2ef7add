"""The air, for measures. Each is a mean over the cells that hold air, gas or flame."""

from collections.abc import Callable

from sim.base.units import Region
from sim.measures import cells
from sim.measures.cells import MEAN, Formula
from sim.measures.subject import Subject
from sim.world.world import World


def _fronts(world: World, subject: Subject) -> int:
    region = subject.region or world.cells.region
    return sum(not Region(*front.charge.at, 1, 1).clipped(region).empty for front in world.blasts.fronts)


READERS: dict[str, tuple[str, Callable[[World, Subject], float | None]]] = {
    "air.pressure": ("The air's mean pressure, in atmospheres over the outside's", Formula(cells.PRESSURE, MEAN)),
    "air.speed": ("The air's mean speed, in cells a second", Formula(cells.AIR_SPEED, MEAN)),
    "air.x": ("The air's mean velocity, across", Formula(cells.AIR_X, MEAN)),
    "air.y": ("The air's mean velocity, down", Formula(cells.AIR_Y, MEAN)),
    "air.oxygen": ("The air's mean oxygen, as a share of the outside's", Formula(cells.OXYGEN, MEAN)),
    "fronts": ("The shock fronts under way that started in the region", _fronts),
}
