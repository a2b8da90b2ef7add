"""Draws an overlay's values over the picture."""

import numpy as np
from numpy.typing import NDArray

from sim.base.units import Region
from sim.model.version import Overlay
from sim.world.world import World

RAMP = ((48, 30, 130), (30, 130, 200), (40, 200, 160), (240, 225, 70), (250, 90, 50))
"""From the low end of a scale to the high."""

_WASH, _LINE_PALENESS = 0.14, 0.4  # an overlay that has lines only tints what lies between them

_LABELS = np.array(
    [(255, 99, 132), (80, 220, 140), (255, 205, 86), (90, 170, 255), (200, 130, 255), (255, 150, 70), (90, 230, 230)]
)
_RAMP = np.stack(
    [np.interp(np.arange(256), np.linspace(0, 255, len(RAMP)), channel) for channel in zip(*RAMP, strict=True)], axis=1
)


def blend(world: World, overlay: Overlay, region: Region, rgba: NDArray[np.uint8]) -> None:
    values = overlay.values(world, region)
    shown = ~np.isnan(values)
    share: float | NDArray[np.float64]
    if overlay.scale is None:
        colors, share = _LABELS[values[shown].astype(np.int64) % len(_LABELS)], 0.45
    else:
        low, high = overlay.scale
        colors, share = _RAMP[((values[shown] - low) * (255 / (high - low))).clip(0, 255).astype(np.int64)], 0.85
    if overlay.lines:
        cover = overlay.lines(world, region)[shown, None]
        colors, share = colors + (255 - colors) * (_LINE_PALENESS * cover), _WASH + (1 - _WASH) * cover
    rgba[shown, :3] = rgba[shown, :3] * (1 - share) + colors * share
