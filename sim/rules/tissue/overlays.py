"""What can be drawn over tissue."""

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from sim.rules.tissue import automata, colony, culture
from sim.rules.tissue.ring import RADIUS, SOLID, levels_within
from sim.rules.version import Overlay
from sim.tissue.queries import having, vigours
from sim.tissue.roles import LIVING
from sim.units import Region

if TYPE_CHECKING:
    from sim.world import World

_MODELS = {model.VERSION.id: model for model in (colony, automata, culture)}


def _field(world: "World", region: Region) -> NDArray[np.float64]:
    """Shown on the living cells, and on those beside them, which are all that the rules read it at."""
    model, around = _MODELS[world.settings.versions["tissue"]], region.grown(RADIUS).clipped(world.cells.region)
    crowd, inner = having(world, around, model.CROWD.roles), region.moved(-around.x, -around.y).slices
    if not crowd.any():
        return np.full((region.height, region.width), np.nan)
    density = np.ceil(SOLID * crowd * (vigours(world, around) if model.CROWD.by_vigour else 1)).astype(np.uint16)
    near = np.pad(crowd & having(world, around, LIVING), 1)
    shown = near[1:-1, 1:-1] | near[:-2, 1:-1] | near[2:, 1:-1] | near[1:-1, :-2] | near[1:-1, 2:]
    return np.where(shown[inner], model.field(world)[levels_within(density)[inner]], np.nan)


def _vigour(world: "World", region: Region) -> NDArray[np.float64]:
    return np.where(having(world, region, LIVING), vigours(world, region), np.nan)


OVERLAYS = (
    Overlay(
        name="tissue field",
        about="How well each place suits tissue, by how crowded the ring round it is",
        values=_field,
        scale=(0.0, 1.0),
    ),
    Overlay(name="vigour", about="How far each living cell is from fading away", values=_vigour, scale=(0.0, 1.0)),
)
