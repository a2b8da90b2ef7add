"""The field, drawn over the world."""

import numpy as np
from numpy.typing import NDArray

from sim.actors.bodies.raster import covered
from sim.base.units import Region
from sim.cells.masks import Mask
from sim.model.version import Overlay
from sim.rules.magnetics.field import lines
from sim.rules.magnetics.field.field import Field
from sim.rules.magnetics.field.sources import SourceSet
from sim.rules.magnetics.model import sources_of
from sim.world.world import World

_FAINTEST = 1e-5  # tesla


def _decibels(world: World, region: Region) -> NDArray[np.float64]:
    if (source_set := sources_of(world)) is None:
        return np.full((region.height, region.width), np.nan)
    across, down = source_set.field.over(region)
    square = across * across + down * down
    return 10 * np.log10(np.where(square > _FAINTEST**2, square, np.nan), dtype=np.float64)


def _lines(world: World, region: Region) -> NDArray[np.float32]:
    if (source_set := sources_of(world)) is None:
        return np.zeros((region.height, region.width), np.float32)
    traced = world.scratch.setdefault(_Traced, _Traced())
    if traced.field is not source_set.field:
        traced.field, traced.strokes = source_set.field, lines.trace(source_set, world.cells.region)
    return lines.ink(traced.strokes, region) * ~_solid(source_set, region)


def _solid(source_set: SourceSet, region: Region) -> Mask:
    """The cells of magnets and iron, over which no line is drawn."""
    solid = np.zeros((region.height, region.width), np.bool_)
    for shape in (piece.shape for piece in source_set.terrain):
        if not (part := shape.region.clipped(region)).empty:
            solid[part.slices_in(region)] |= shape.ids[part.slices_in(shape.region)] > 0
    for body in source_set.bodies:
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
