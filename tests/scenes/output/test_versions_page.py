from pathlib import Path

from scenes.output.versions_page import versions_page
from sim.engine import catalogue

PAGE = Path(__file__).parents[3] / "docs/versions.md"


def test_the_page_of_versions_is_up_to_date():
    assert PAGE.read_text(encoding="utf-8") == versions_page(), "run: siltworks versions --markdown > docs/versions.md"


def test_each_parameter_is_listed_once_and_names_its_versions_unless_all_have_it():
    page = versions_page()
    for family in catalogue.FAMILIES.values():
        for name in {each.name for version in family.versions for each in version.parameters}:
            assert page.count(f"\n- `{family.name}.{name}=") == 1
    assert "- `heat.impact=100`, 0 to 10,000 J (`mean`, `radiant`). " in page
    assert "- `collider.tolerance=1`, 0 to 2 cells. " in page
