"""The laws, for every version. Ants, tissue, solids and magnets also have them tried on their own matter."""

import pytest

from scenes.testing.laws import LAWS
from sim.engine.catalogue import FAMILIES

SEED = 1  # the first that `siltworks laws` tries
# The other laws are tried on worlds of cells alone, where only the families of cells have a part.
WITH_BODIES = ("nothing is lost", "runs repeat", "sleep is exact")
OF_CELLS = [name for name, family in FAMILIES.items() if family.kind is not None or name == "scheduler"]


def others(name):
    return [version.id for version in FAMILIES[name].versions if version.badge != "default"]


def nth_others(nth):
    """Several families are tried at once, each with a version that is not its default."""
    return {name: others(name)[nth] for name in FAMILIES if name not in OF_CELLS and nth < len(others(name))}


CASES = [
    *(({name: FAMILIES[name].default.id for name in OF_CELLS}, law) for law in LAWS),
    *(({name: version}, law) for name in OF_CELLS for version in others(name) for law in LAWS),
    *((nth_others(nth), law) for nth in range(max(len(others(name)) for name in FAMILIES)) for law in WITH_BODIES),
    *(({name: version}, WITH_BODIES[0]) for name in FAMILIES if name not in OF_CELLS for version in others(name)),
]


def spelt(versions):
    return "+".join(map("=".join, versions.items()))


@pytest.mark.parametrize(
    ("versions", "law"), [pytest.param(*case, id=f"{spelt(case[0])}-{case[1]}") for case in CASES if case[0]]
)
def test_versions_obey_the_law(versions, law):
    LAWS[law](versions, SEED)
