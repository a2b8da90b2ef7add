"""Settings as each release saved them. They are never rewritten."""

import shutil
from pathlib import Path

import pytest

from app import preferences
from tests.app.window.test_room_to_work import in_sight

SAVED = Path(__file__).parents[2] / "promises" / "settings"


@pytest.mark.parametrize("release", ["0.1.0", "0.2.0"])
def test_the_window_opens_as_it_was_left(editor, release):
    settings = Path(preferences.store().fileName())
    settings.parent.mkdir(exist_ok=True)
    shutil.copy(SAVED / f"{release}.ini", settings)
    user = editor()
    actions = user.window.action_sets
    assert (actions.view.grid.isChecked(), actions.view.light.isChecked()) == (False, True)
    assert {"Materials", "Versions", "Profiler"} & in_sight(user) == {"Materials", "Versions"}
    assert [path.name for path in preferences.recent_files()] == ["île, 2.json", "cave.json"]
    assert (preferences.history_megabytes(), preferences.is_reviewed("powder", "classic")) == (64, True)
    actions.help.offer_first_steps()
    assert actions.help.first_steps_bar.isVisible() == (release == "0.1.0")
    if release != "0.1.0":
        user.keys("F5")
        assert {"Objects", "Map"} & in_sight(user) == {"Objects"}
