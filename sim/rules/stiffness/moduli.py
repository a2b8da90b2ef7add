"""How stiff each material is, and how many substeps that takes. A modulus is in density × (cells a second)²."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.base.limits import MAX_MATERIALS
from sim.base.units import TICKS_PER_SECOND
from sim.model.material import Material
from sim.model.version import Parameter
from sim.rules.stiffness.solver import COURANT
from sim.world.turn import Turn
from sim.world.world import World

MILLION = 1e6
"""A material gives its `modulus` in millions."""

SOFT_MODULUS = 0.4 * MILLION
FEWEST_SUBSTEPS, MOST_SUBSTEPS = 24, 360

DAMPING = Parameter(
    name="damping",
    about="How much stiffer a solid with no restitution is for a quick load than a lasting one. More stills it sooner.",
    default=1.0,
    minimum=0,
    maximum=4,
)


class Stiffness(NamedTuple):
    """What a version decides."""

    moduli: NDArray[np.float64]  # by material id
    substeps: int  # in a tick


def own_moduli(world: World) -> NDArray[np.float64]:
    """Each material's own, by id."""
    moduli = np.ones(MAX_MATERIALS)
    moduli[: len(world.settings.materials)] = [_modulus(each) * MILLION for each in world.settings.materials.values()]
    return moduli


def dynamic_stiffening(turn: Turn) -> NDArray[np.float64]:
    """How many times stiffer each material is for a quick load. Even the bounciest has to come to rest."""
    return 1 + turn[DAMPING] * (1 - 0.8 * turn.grid.materials["restitution"])


def uniform(turn: Turn, multiplier: float) -> Stiffness:
    """One modulus for all. Waves go as its square root, and so do the substeps."""
    substeps = math.ceil(FEWEST_SUBSTEPS * math.sqrt(max(multiplier, 1)))
    return stable(turn, np.full(MAX_MATERIALS, SOFT_MODULUS * multiplier), substeps)


def stable(turn: Turn, moduli: NDArray[np.float64], substeps: int) -> Stiffness:
    """Softens any material whose waves would be too fast for the substeps."""
    stiffest = turn.grid.materials["density"] * (COURANT * substeps * TICKS_PER_SECOND) ** 2 / dynamic_stiffening(turn)
    return Stiffness(np.minimum(moduli, stiffest), substeps)


def _modulus(material: Material) -> float:
    return material.modulus or 2 + 28 * min(material.hardness, 4)
