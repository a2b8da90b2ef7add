import pytest

from app.docks.inspector import InspectorDock
from sim.measures.registry import MEASURES, volumes
from sim.measures.subject import Subject
from tests.worlds import scene


@pytest.mark.parametrize(
    ("end", "fan"), [((40, 30), "fan"), ((60, 26), "fan right"), ((36, 50), "fan down"), ((20, 34), "fan left")]
)
def test_a_fan_blows_the_way_of_the_drag_and_is_one_step_of_undo(editor, end, fan):
    user = editor(scene((80, 60), air="flow"))
    user.keys("Shift+F")
    user.drag((40, 30), end)
    assert user.ask(lambda session: volumes(session.world)) == {fan: 44}
    user.focus()
    user.keys("Ctrl+Z")
    assert user.ask(lambda session: volumes(session.world)) == {}


def test_the_inspector_sets_the_wind(editor):
    user = editor(scene((80, 60), air="flow"))
    user.type_in(user.window.findChild(InspectorDock).wind, "-40")

    def blown(session):
        for _ in range(120):
            session.step()
        return MEASURES["air.x"].read(session.world, Subject())

    assert user.ask(blown) == pytest.approx(-40, rel=0.2)
