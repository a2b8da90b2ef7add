"""Takes terrain out of the grid, as a rigid body."""

from typing import Literal

import numpy as np

from sim.actors.bodies.body import Body
from sim.actors.bodies.lattice import warmed
from sim.actors.bodies.sprite import Sprite
from sim.base.limits import MAX_BODIES, MAX_BODY_SIDE
from sim.base.units import Region
from sim.cells.masks import Mask
from sim.physics import patches
from sim.world.world import World


def obstacle(world: World, region: Region) -> str | None:
    """Why the cells of a region cannot become a body."""
    if max(region.width, region.height) > MAX_BODY_SIDE:
        return f"a body is at most {MAX_BODY_SIDE:,} cells a side"
    return None if world.bodies.room else f"a world holds at most {MAX_BODIES:,} bodies"


def lift(world: World, region: Region, where: Mask, name: str, shape: Literal["sprite", "debris"]) -> None:
    """The body has their shades, artwork and heat. With no name, it is called by its shape and a number."""
    if cause := obstacle(world, region):
        world.notify(f"A piece that was cut loose stays in place: {cause}.")
        return
    warmth = warmed(patches.copy_warmth(world.cells, region, where))
    sprite = Sprite.of(patch := patches.copy(world.cells, region, where), world.settings.materials)
    patches.paint(world.cells, region, where, np.zeros_like(patch.ids))
    name, (x, y) = name or world.bodies.unused_name(shape), sprite.centre
    world.bodies.add(
        Body(name, shape, sprite.chief_material, x=region.x + x, y=region.y + y, sprite=sprite, warmth=warmth)
    )
