"""The reactions as tables.

One that only stands in for heat, as between lava and water, is left out while heat spreads.
"""

import numpy as np
from numpy.typing import NDArray

from sim.cells.arena import Scratch
from sim.cells.bounds import BY_PAIR, Bounds, Ids, up_to
from sim.model.material import INDESTRUCTIBLE, Material
from sim.model.reactions import Reaction
from sim.model.settings import Settings
from sim.physics.burning import works_from_temperature
from sim.world.world import World

_OUTCOME = np.dtype([("chance", np.float64), ("mine", np.int64), ("theirs", np.int64)])


def _outcomes(world: World) -> NDArray[np.void]:
    """By seeker and partner. The seeker is the first of the pair, unless that is air."""
    known = world.settings.materials
    outcomes = np.zeros((len(known), len(known)), _OUTCOME)
    for each in known.reactions:
        possible = each.chance and all(known[name].hardness < INDESTRUCTIBLE for name in each.consumed)
        if possible and each.consumed and not _is_left_to_heat(each, world.settings):
            a, b, c, d = map(known.id_of, (*each.between, *each.become))
            outcomes[(a, b) if a else (b, a)] = (each.chance, c, d) if a else (each.chance, d, c)
    return outcomes


def _pairs(world: World) -> NDArray[np.intp]:
    """Each seeker with each of its partners, in order."""
    return np.argwhere(world.core[OUTCOMES]["chance"].reshape(len(world.settings.materials), -1))


OUTCOMES = Scratch(
    "reactions.outcomes", _OUTCOME, _outcomes, Bounds(BY_PAIR, {"chance": (0, 1), "mine": Ids(), "theirs": Ids()})
)
PAIRS = Scratch("reactions.pairs", (np.int64, 2), _pairs, Bounds(up_to(BY_PAIR.most), Ids()))


def _is_left_to_heat(reaction: Reaction, settings: Settings) -> bool:
    """Whether one of the pair is so hot or cold that all which the reaction does would come of their touching."""
    if not settings.heat_spreads:
        return False
    (first, second), burns = (settings.materials[name] for name in reaction.between), works_from_temperature(settings)
    sides = zip(reaction.between, reaction.become, (first, second), (second, first), strict=True)
    return bool(first.temperature or second.temperature) and all(
        new == old or new in _fates(own, other.temperature or settings.ambient, burns) for old, new, own, other in sides
    )


def _fates(material: Material, kelvin: float, burns: bool) -> list[str | None]:
    """What a material becomes at a temperature."""
    return [
        material.heats_to if kelvin > material.heats_at else None,
        material.cools_to if kelvin < material.cools_at else None,
        material.burns_to if burns and material.flammability and kelvin > material.ignites_at else None,
    ]
