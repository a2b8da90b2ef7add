"""How near terrain is to breaking."""

from collections.abc import Callable

import numpy as np

from sim.measures.subject import Subject
from sim.rules.debris.structural.overlays import stress
from sim.world.world import World


def greatest_stress(world: World, subject: Subject) -> float | None:
    region = world.cells.region if subject.region is None else subject.region.clipped(world.cells.region)
    if region.empty:
        return None
    values = stress(world, region)
    chosen = ~np.isnan(values)
    if subject.material is not None:
        chosen &= world.cells.material[region.slices] == world.settings.materials.id_of(subject.material)
    return float(values[chosen].max()) if chosen.any() else None


READERS: dict[str, tuple[str, Callable[[World, Subject], float | None]]] = {
    "terrain.stress": ("The greatest stress in terrain, as a share of its strength", greatest_stress),
}
