"""The catalogue of every family in the tick, to which users' rule files add versions."""

import copyreg
from functools import cache

from sim.engine.stages import STAGES
from sim.model.catalogue import Catalogue
from sim.model.editions import FIRST
from sim.model.materials import MaterialTable
from sim.model.settings import Settings
from sim.rules import pacing

_LISTED_FIRST = (
    *("powder", "liquid", "gas", "air", "heat", "fire", "erosion", "wetting", "ants", "tissue", "regrowth", "collider"),
    *("debris", "coupling", "blast", "stiffness", "fracture", "magnetics", "playtest"),
)

_families = {stage.name: stage.family for stage in reversed(STAGES) if stage.family} | {"pacing": pacing.FAMILY}

FAMILIES = Catalogue({name: _families[name] for name in _LISTED_FIRST} | _families)


@cache
def default_settings(edition: int = FIRST) -> Settings:
    """Those of a scene that chooses nothing."""
    versions, materials = FAMILIES.default_versions(edition), MaterialTable.of({}, edition=edition)
    return Settings(catalogue=FAMILIES, edition=edition, versions=versions, materials=materials)


def _own_families() -> Catalogue:
    return FAMILIES


# Settings that are sent to another process take its catalogue, since compiled rules cannot travel.
copyreg.pickle(Catalogue, lambda _: (_own_families, ()))
