"""Solid iron that stays magnetised. A piece keeps a share of the strongest mean field that it has been in."""

import math
from typing import TYPE_CHECKING

from msgspec.structs import replace

from sim.magnets.remanence import LEVELS, REMANENCE, packed, unpacked
from sim.magnets.sources import Scenery
from sim.magnets.state import MOST_KEPT, Magnetised

if TYPE_CHECKING:
    from sim.world import World

_GAIN = 1.1  # by which a field must beat the last. With `MOST_KEPT`, it ends the ratchet between two pieces


def magnetise(world: "World", scenery: Scenery, retention: float) -> None:
    terrain = len(scenery.terrain)
    for nth, blocks in enumerate(scenery.rig.blocks.tolist()):
        if not blocks:
            continue
        piece, stop = scenery.pieces[nth], scenery.rig.starts[nth + 1]
        code = packed(*(piece.slope @ scenery.assembly.potentials[stop - blocks : stop] * (retention / MOST_KEPT)))
        x, y = (MOST_KEPT * each for each in unpacked(code))
        if math.hypot(x, y) > _GAIN * math.hypot(*scenery.kept[nth]) + MOST_KEPT / LEVELS:
            world.stir()
            if nth < terrain:
                world.cells.layer(REMANENCE)[piece.shape.region.slices][piece.shape.ids > 0] = code
                world.cells.touch(piece.shape.region)
            else:
                name = scenery.bodies[nth - terrain].name
                world.magnetised[name] = replace(world.magnetised.get(name, Magnetised(name)), kept=(x, y))
