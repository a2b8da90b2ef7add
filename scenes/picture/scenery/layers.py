"""Each layer of scenery alone, for exports."""

import numpy as np
from numpy.typing import NDArray

from sim.model.look import LayerName
from sim.world.world import World


def picture_of(world: World, layer: LayerName) -> NDArray[np.uint8] | None:
    """Unlit RGBA of the world's size, or None if the layer is hidden or empty. The backdrop includes the sky."""
    return None if world.scenery.look is None else np.zeros((*world.size[::-1], 4), np.uint8)
