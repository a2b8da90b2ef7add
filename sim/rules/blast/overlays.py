"""The fronts, as an overlay."""

import numpy as np
from numpy.typing import NDArray

from sim.actors.blasts.state import SPENT
from sim.base.units import Region
from sim.model.version import Overlay
from sim.world.world import World


def _front(world: World, region: Region) -> NDArray[np.float64]:
    values = np.full((region.height, region.width), np.nan)
    for front in world.blasts.fronts:
        if not (part := front.region.clipped(region)).empty:
            own, shown = part.slices_in(front.region), part.slices_in(region)
            share = np.where(front.is_passing(front.arrival[own]), (1 - front.planes.spent[own] / SPENT) ** 2, np.nan)
            values[shown] = np.fmax(values[shown], share)
    return values


FRONT = Overlay(
    name="front",
    about="The cells that a blast's front passed in the last tick, by the share of its wind that was left",
    values=_front,
    scale=(0, 1),
)
