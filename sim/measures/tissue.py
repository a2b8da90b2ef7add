"""Numbers that describe living matter. With no material they look at all that lives."""

import numpy as np
from numpy.typing import NDArray

from sim.base.units import Region
from sim.cells.labelling import label
from sim.cells.masks import Mask
from sim.measures.subject import Subject
from sim.model.roles import LIVING
from sim.physics.tissue.queries import vigours, with_roles
from sim.world.world import World

SMALLEST = 4
"""The cells in the smallest pore or piece that counts. A culture always has a few stray cells and gaps."""


def pores(world: World, subject: Subject) -> int:
    """A gap that reaches the border of the region is not enclosed."""
    _, chosen = _select(world, subject)
    labels, _ = label(np.pad(~chosen, 1, constant_values=True), corners=False)
    return _large(np.bincount(labels.ravel())[2:])


def pieces(world: World, subject: Subject) -> int:
    _, chosen = _select(world, subject)
    labels, _ = label(chosen, corners=True)
    return _large(np.bincount(labels.ravel())[1:])


def mean_vigour(world: World, subject: Subject) -> float | None:
    region, chosen = _select(world, subject)
    chosen &= with_roles(world, region, LIVING)
    return float(vigours(world, region)[chosen].mean()) if chosen.any() else None


def _select(world: World, subject: Subject) -> tuple[Region, Mask]:
    region = (subject.region or world.cells.region).clipped(world.cells.region)
    if subject.material is None:
        return region, with_roles(world, region, LIVING)
    return region, world.cells.material[region.slices] == world.settings.materials.id_of(subject.material)


def _large(sizes: NDArray[np.intp]) -> int:
    return int(np.count_nonzero(sizes >= SMALLEST))
