"""Counts of ants, for `MEASURES`."""

import numpy as np

from sim.measures.subject import Subject
from sim.world.world import World


def living(world: World, subject: Subject) -> int:
    """With a material, those that carry it. Air counts those that carry nothing."""
    loads = world.ants.loads(subject.region)
    if subject.material is None:
        return len(loads)
    return int(np.count_nonzero(loads == world.settings.materials.id_of(subject.material)))


def carrying(world: World, subject: Subject) -> int:
    if subject.material in (None, "air"):
        return int(np.count_nonzero(world.ants.loads(subject.region))) if subject.material is None else 0
    return living(world, subject)


def delivered(world: World, _: Subject) -> int:
    return world.ants.delivered
