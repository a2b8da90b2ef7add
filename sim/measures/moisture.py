"""The water that grains hold."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from sim.actors.cargo import moisture_of
from sim.cells.grid import FULL, MATERIAL_MASK
from sim.measures.subject import Subject
from sim.physics.moisture import moisture
from sim.world.world import World


def held(world: World, subject: Subject) -> float:
    """With no region, grains that are in flight or are being carried count too."""
    cells, materials = world.cells, world.settings.materials
    region = cells.region if subject.region is None else subject.region.clipped(cells.region)
    parts: list[tuple[NDArray[Any], NDArray[Any]]] = [(moisture(world, region), cells.material[region.slices])]
    if subject.region is None:
        cargo = np.concatenate([world.blasts.grains["matter"], world.ants.swarm["matter"]])
        parts.append((moisture_of(cargo, materials), cargo & MATERIAL_MASK))
    only = None if subject.material is None else materials.id_of(subject.material)
    return sum(int(amounts.sum(dtype=np.int64, where=only is None or ids == only)) for amounts, ids in parts) / FULL
