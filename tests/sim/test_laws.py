import pytest

from scenes.laws import LAWS
from sim.catalogue import FAMILIES

# The other laws are tried on worlds of cells alone, where these families have no part.
WITH_BODIES = ("nothing is lost", "runs repeat", "sleep is exact")
# These act only on matter that the random worlds lack. Each has the laws tried on its own matter, beside its other tests.
TRIED_APART = ("ants", "tissue", "regrowth", "stiffness", "fracture", "magnetics")
CASES = [
    pytest.param(name, version.id, law, id=f"{name}={version.id}-{law}")
    for name, family in FAMILIES.items()
    for version in ([family.default] if name in TRIED_APART else family.versions)
    for law in (LAWS if family.kind is not None or name == "scheduler" else WITH_BODIES)
]


@pytest.mark.parametrize(("family", "version", "law"), CASES)
def test_version_obeys_the_law(family, version, law):
    LAWS[law]({family: version}, len(family + version))
