"""Solid iron that stays magnetised. A piece keeps a share of the strongest mean field that it has been in."""

import math

from msgspec.structs import replace

from sim.actors.bodies.magnetised import MOST_KEPT, Magnetised
from sim.physics.remanence import LEVELS, REMANENCE, packed, unpacked
from sim.rules.magnetics.field.sources import SourceSet
from sim.world.world import World

_GAIN = 1.1  # by which a field must beat the last. With `MOST_KEPT`, it ends the ratchet between two pieces


def magnetise(world: World, source_set: SourceSet, retention: float) -> None:
    terrain = len(source_set.terrain)
    for nth, blocks in enumerate(source_set.arrays.blocks.tolist()):
        if not blocks:
            continue
        piece, stop = source_set.pieces[nth], source_set.arrays.starts[nth + 1]
        code = packed(*(piece.slope @ source_set.assembly.potentials[stop - blocks : stop] * (retention / MOST_KEPT)))
        x, y = (MOST_KEPT * each for each in unpacked(code))
        if math.hypot(x, y) > _GAIN * math.hypot(*source_set.kept[nth]) + MOST_KEPT / LEVELS:
            world.note_movement()
            if nth < terrain:
                world.cells.layer(REMANENCE)[piece.shape.region.slices][piece.shape.ids > 0] = code
                world.cells.touch(piece.shape.region)
            else:
                name = source_set.bodies[nth - terrain].name
                world.bodies.magnetised[name] = replace(
                    world.bodies.magnetised.get(name, Magnetised(name)), kept=(x, y)
                )
