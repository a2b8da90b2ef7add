from app.docks.inspector import InspectorDock
from sim.physics.heat.temperatures import temperatures
from tests.worlds import rect, scene


def kelvin_at(user, x, y):
    return user.ask(lambda session: temperatures(session.world, session.world.cells.region)[y, x])


def test_the_brush_heats_and_cools_and_a_stroke_is_one_step_of_undo(editor):
    user = editor(scene((60, 40), rect("iron", 0, 10, 60, 30)))
    user.keys("Q")
    user.drag((10, 20), (20, 20))
    user.choose(user.option("Does"), "cool")
    user.drag((45, 20))
    assert [kelvin_at(user, x, 20) for x in (15, 33, 45)] == [1800, 293, 150]
    user.move((15, 20))
    user.until(lambda: user.bridge.frame.cell_info and user.bridge.frame.cell_info.x == 15)
    assert user.bridge.frame.cell_info.kelvin == 1800
    user.focus()
    user.keys("Ctrl+Z", "Ctrl+Z")
    assert [kelvin_at(user, x, 20) for x in (15, 45)] == [293, 293]


def test_the_inspector_sets_the_ambient_temperature(editor):
    user = editor(scene((20, 20)))
    user.type_in(user.window.findChild(InspectorDock).ambient, "250")
    assert kelvin_at(user, 3, 3) == 250
