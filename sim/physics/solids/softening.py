"""How heat weakens solids, under a version of fracture that lets it."""

import numpy as np
from numpy.typing import NDArray

from sim.model.material import Material
from sim.model.version import Parameter
from sim.physics.heat.temperatures import of_solids
from sim.world.world import World

SOFTENING = Parameter(
    name="softening",
    about="How much further a solid gives at its softening point than when it is cold, as a share.",
    default=1.1,
    minimum=0,
    maximum=10,
)
GRAIN = Parameter(
    name="grain",
    about="How many times further fibrous matter bends along its fibres before it breaks.",
    default=1.6,
    minimum=1,
    maximum=4,
)

_COLD, _RED_HOT = 293.0, 1_000.0
_SOFTEST = 0.15
_OF_MELTING = 0.72


def softness(world: World) -> NDArray[np.float64]:
    """The share of its stiffness that each of the solids' cells has left. One that is alight has the least."""
    cells = world.solids.cells
    heat = np.maximum(of_solids(world) - _COLD, 0) / (world.cached(_softening_points)[cells["material"]] - _COLD)
    gain = world.settings.value("fracture", SOFTENING)
    return np.maximum(1 / (1 + gain * np.where(cells["burning"] > 0, 1e6, heat * heat)), _SOFTEST)


def _softening_points(world: World) -> NDArray[np.float64]:
    return np.array([max(_softening_point(each), _COLD + 50) for each in world.settings.materials.values()])


def _softening_point(material: Material) -> float:
    if material.flammability:
        return material.ignites_at
    return _OF_MELTING * material.heats_at if material.heats_to else _RED_HOT
