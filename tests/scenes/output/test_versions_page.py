from pathlib import Path

from scenes.output.versions_page import versions_page

PAGE = Path(__file__).parents[3] / "docs/versions.md"


def test_the_page_of_versions_is_up_to_date():
    assert PAGE.read_text(encoding="utf-8") == versions_page(), "run: siltworks versions --markdown > docs/versions.md"
