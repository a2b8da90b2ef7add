"""Draws an overlay's values over the picture."""

import numpy as np
from numpy.typing import NDArray

from sim.base.units import Region
from sim.engine.catalogue import FAMILIES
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

_MATERIAL_SHARE, _BORDER_SHARE = 0.88, 0.55

MATERIALS = Overlay(
    name="materials",
    about="Each material in its own colour, whatever its artwork",
    values=lambda world, region: np.where(ids := world.cells.material[region.slices], ids, np.nan),
)


def every_overlay() -> dict[str, Overlay]:
    return {MATERIALS.name: MATERIALS, **FAMILIES.overlays()}


def blend(world: World, overlay: Overlay, region: Region, rgba: NDArray[np.uint8]) -> None:
    if overlay is MATERIALS:
        _show_materials(world, region, rgba)
        return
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


def _show_materials(world: World, region: Region, rgba: NDArray[np.uint8]) -> None:
    """A pale line parts two materials, since their colours can be alike."""
    records, plane = world.cells.grid.materials, world.cells.material
    rows, columns = np.arange(region.y, region.bottom), np.arange(region.x, region.right)
    ids = plane[region.slices]
    above, left = plane[np.maximum(rows - 1, 0), region.slices[1]], plane[region.slices[0], np.maximum(columns - 1, 0)]
    shown = ids != 0
    border = ((above != ids) & (above != 0) | (left != ids) & (left != 0))[shown, None]
    colors = np.stack([records[channel] for channel in ("red", "green", "blue")], axis=1).astype(np.float32)[ids[shown]]
    colors += (255 - colors) * _BORDER_SHARE * border
    rgba[shown, :3] = rgba[shown, :3] * (1 - _MATERIAL_SHARE) + colors * _MATERIAL_SHARE
