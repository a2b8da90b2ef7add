"""Each layer of scenery alone, for exports."""

import numpy as np
from numpy.typing import NDArray

from scenes.picture.color import BLACK, WHITE, cut_out
from scenes.picture.scenery import tables
from scenes.picture.scenery.background import blank_patch
from scenes.picture.scenery.passes import paint_layer
from sim.model.look import LAYER_NAMES, LayerName
from sim.world.world import World


def picture_of(world: World, layer: LayerName) -> NDArray[np.uint8] | None:
    """Unlit RGBA of the world's size, or None if the layer is hidden or empty. The backdrop includes the sky."""
    look = world.scenery.look
    if look is None or layer in look.hidden:
        return None
    tables.prepare(world, for_later_ticks=True)
    shots = [blank_patch(world.cells.region) for _ in (BLACK, WHITE)]
    for patch, under in zip(shots, (BLACK, WHITE), strict=True):
        paint_layer(world.core.record(), patch, LAYER_NAMES.index(layer), under)
    return rgba if (rgba := cut_out(shots[0].pixels, shots[1].pixels))[..., 3].any() else None
