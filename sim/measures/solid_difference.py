"""Where the solids of two worlds differ."""

import numpy as np

from sim.actors.solids.raster import NO_OWNER
from sim.actors.solids.state import MOTION
from sim.base.units import Region
from sim.cells.masks import Mask
from sim.world.world import World


def differing_solids(a: World, b: World, region: Region) -> Mask:
    """The cells of a region that lie under a solid in only one world, or under one that is not the same in both."""
    here, there = a.solids.owners(region), b.solids.owners(region)
    mask, both = (here == NO_OWNER) != (there == NO_OWNER), (here != NO_OWNER) & (there != NO_OWNER)
    ours, theirs = a.solids.cells.take(here[both]), b.solids.cells.take(there[both])
    our_names, their_names = (np.array(world.settings.materials.names) for world in (a, b))
    unlike = our_names[ours["material"]] != their_names[theirs["material"]]
    for name in (*MOTION, "cracks", "pins", "burning"):
        unlike |= ours[name] != theirs[name]
    mask[both] = unlike | (ours["damage"] != theirs["damage"]).any(axis=1)
    return mask
