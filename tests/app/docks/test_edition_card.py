import pytest

from sim.model.editions import FIRST, NEWEST
from tests.next_edition import next_edition
from tests.worlds import rect, scene


@pytest.fixture
def user(editor):
    with next_edition():
        yield editor(scene((48, 48), rect("sand", 10, 0, 20, 10)))


def powders(user):
    return user.ask(lambda session: [each.world.settings.versions["powder"] for each in session.timelines])


def test_an_older_scene_takes_the_newest_rules_in_one_step_of_undo(user):
    card = user.versions.edition
    user.run_to(20)
    assert "powder, gas" in card.summary.text()
    user.click(card.upgrade)
    user.until(lambda: card.isHidden() and user.bridge.status.tick == 20)
    assert (user.bridge.status.settings.edition, powders(user)) == (NEWEST, ["classic"])
    assert user.versions.cards["powder"].badge.text() == "default"
    user.ask(lambda session: session.document.undo())
    user.until(lambda: not card.isHidden())
    assert (user.bridge.status.settings.edition, powders(user)) == (FIRST, ["repose"])


def test_the_newest_rules_can_be_tried_as_an_a_b(user):
    user.click(user.versions.edition.compare)
    user.run_to(20)
    assert powders(user) == ["repose", "classic"]
    assert "First difference" in user.window.comparison_bar.difference.text()
    assert user.versions.cards["powder"].b.version.id == "classic"
