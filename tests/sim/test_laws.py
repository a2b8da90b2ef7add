import pytest

from scenes.laws import LAWS
from sim.catalogue import FAMILIES

VERSIONS = [(name, version.id) for name, family in FAMILIES.items() for version in family.versions]


@pytest.mark.parametrize("law", LAWS)
@pytest.mark.parametrize(("family", "version"), VERSIONS, ids=["=".join(pair) for pair in VERSIONS])
def test_version_obeys_the_law(family, version, law):
    LAWS[law]({family: version}, len(family + version))
