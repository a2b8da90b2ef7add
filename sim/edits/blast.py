"""The edit that sets off a blast."""

from sim.base.units import Point, Radius
from sim.edits.edit import Edit
from sim.world.turn import AfterEdit
from sim.world.world import World


class Blast(Edit, frozen=True, kw_only=True, tag="blast"):
    at: Point  # the centre cell, as of a `circle`
    radius: Radius  # of the crater that it makes in stone

    def apply(self, world: World) -> None:
        world.blasts.lay(self.at, self.radius)
        if world.tick:  # at tick 0 it waits for the first step, so that its crater is never flattened into the start
            AfterEdit(world, "blast").take()
