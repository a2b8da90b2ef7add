"""The pheromones, as overlays."""

from functools import partial

import numpy as np
from numpy.typing import NDArray

from sim.base.units import Region
from sim.model.version import Overlay
from sim.rules.ants.pheromones import FACE, FOOD, HOME, LAYERS, STRONGEST
from sim.world.world import World

_FAINTEST_SHOWN = 0.02


def _strongest(which: tuple[int, ...], world: World, region: Region) -> NDArray[np.float32]:
    values = np.zeros((region.height, region.width), np.float32)
    for layer in (LAYERS[each] for each in which):
        if layer in world.cells.slots:
            values = np.maximum(values, world.cells.layer(layer)[region.slices] / np.float32(STRONGEST))
    return np.where(values >= _FAINTEST_SHOWN, values, np.nan)


TRAILS = Overlay(
    name="pheromone",
    about="The trails that loaded ants lay, back to food or to a tunnel's face, as a share of their strength there.",
    values=partial(_strongest, (FOOD, FACE)),
    scale=(0, 1),
)
HOMEWARD = Overlay(
    name="home pheromone",
    about="The pheromone that leads ants home, as a share of its strength there.",
    values=partial(_strongest, (HOME,)),
    scale=(0, 1),
)
