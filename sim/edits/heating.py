"""The edit that heats and cools what is already there."""

import math
from typing import Annotated

from msgspec import Meta

from sim.base.units import Kelvin, Point, Radius, Region
from sim.edits import shapes
from sim.edits.painting import Painting
from sim.physics.heat import assignment
from sim.world.world import World


class Heat(Painting, frozen=True, kw_only=True, tag="heat"):
    """A round brush that takes matter to a temperature. It leaves air alone, unless that is what it is `over`."""

    points: Annotated[tuple[Point, ...], Meta(min_length=1)]
    radius: Radius = 0.0
    temperature: Kelvin
    step: Kelvin | None = None  # the most that it changes a cell by

    @property
    def bounds(self) -> Region:
        return shapes.around(self.points, math.ceil(self.radius) + 1)

    def apply(self, world: World) -> None:
        cells, canvas = world.cells, self.canvas(world)
        for tile in canvas.tiles(self.bounds):
            covered = canvas.selected(tile, shapes.stroke(tile, self.points, self.radius))
            material, only = cells.material[tile.slices], canvas.only
            if world.tick:  # a painting at tick 0 is folded into the start, which would lose what it did to a body
                assignment.set_bodies(world, tile, covered, only, self.temperature, self.step)
                assignment.set_solids(world, tile, covered, only, self.temperature, self.step)
            if (where := covered & (material != 0 if only is None else material == only)).any():
                assignment.set_cells(world, tile, where, self.temperature, self.step)
                cells.wake(tile)
                cells.touch(tile)
