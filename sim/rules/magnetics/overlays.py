"""The field, drawn over the world."""

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from sim.bodies.raster import covered
from sim.cells.masks import Mask
from sim.magnets import lines
from sim.magnets.field import Field
from sim.magnets.sources import Scenery
from sim.rules.magnetics.common import scenery_of
from sim.rules.version import Overlay
from sim.units import Region

if TYPE_CHECKING:
    from sim.world import World

_FAINTEST = 1e-5  # tesla


def _decibels(world: "World", region: Region) -> NDArray[np.float64]:
    if (scenery := scenery_of(world)) is None:
        return np.full((region.height, region.width), np.nan)
    across, down = scenery.field.over(region)
    square = across * across + down * down
    return 10 * np.log10(np.where(square > _FAINTEST**2, square, np.nan), dtype=np.float64)


def _lines(world: "World", region: Region) -> NDArray[np.float32]:
    if (scenery := scenery_of(world)) is None:
        return np.zeros((region.height, region.width), np.float32)
    traced = world.scratch.setdefault(_Traced, _Traced())
    if traced.field is not scenery.field:
        traced.field, traced.strokes = scenery.field, lines.trace(scenery, world.cells.region)
    return lines.ink(traced.strokes, region) * ~_solid(scenery, region)


def _solid(scenery: Scenery, region: Region) -> Mask:
    """The cells of magnets and iron, over which no line is drawn."""
    solid = np.zeros((region.height, region.width), np.bool_)
    for shape in (piece.shape for piece in scenery.terrain):
        if not (part := shape.region.clipped(region)).empty:
            solid[part.slices_in(region)] |= shape.ids[part.slices_in(shape.region)] > 0
    for body in scenery.bodies:
        if not (part := body.bounds.clipped(region)).empty:
            solid[part.slices_in(region)] |= covered(body, part)
    return solid


class _Traced:
    field: Field | None = None
    strokes: lines.Strokes


OVERLAYS = (
    Overlay(
        name="field lines",
        about="The magnetic field, from north to south, and its strength against one tesla",
        values=_decibels,
        scale=(-60.0, -10.0),
        unit="dB",
        lines=_lines,
    ),
)
