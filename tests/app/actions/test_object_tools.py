import math

import pytest
from PySide6.QtCore import QPoint, Qt

from app.docks.outliner import EYE, LOCK
from editor.model.document import Document
from editor.tools.handles import TURNER
from tests.app.driver import NO_KEY
from tests.worlds import rect, scene, unexpected

SIZE = (160, 100)
SHIFT = Qt.KeyboardModifier.ShiftModifier
FLOOR = rect("stone", 0, 90, 160, 10)
CRATE = {"op": "body", "name": "crate", "shape": "box", "size": [10, 10], "at": [25, 25]}
THINGS = [
    CRATE,
    {"op": "marker", "name": "spawn", "at": [60.5, 20.5]},
    {"op": "emitter", "name": "tap", "material": "water", "at": [80, 20], "size": [6, 4]},
    {"op": "drain", "name": "sink", "at": [100, 20], "size": [6, 4]},
    {"op": "blast", "at": [130, 20], "radius": 8},
    {"op": "trigger", "name": "gate", "when": {"measure": "bodies", "region": [20, 60, 20, 10], "min": 1}},
]


def handle(user, side):
    assert user.objects
    return tuple(map(math.floor, user.viewport.tool._grips()[side]))


def with_shift(user, *cells):
    user.modifiers = SHIFT
    user.drag(*cells)
    user.modifiers = NO_KEY


def test_every_kind_is_dragged_and_each_drag_is_one_step_of_undo(editor):
    user = editor(scene(SIZE, *THINGS))
    before = user.objects
    user.keys("Shift+V")
    for x, y in ((25, 25), (60, 20), (82, 21), (102, 21), (130, 20), (30, 65)):
        user.drag((x, y), (x + 1, y + 1), (x + 3, y + 5))
        assert user.objects
    after = user.objects
    assert list(after) == list(before)
    assert [after[name].at for name in list(after)[:-1]] == [(28, 30), (63.5, 25.5), (83, 25), (103, 25), (133, 25)]
    assert after["gate"].when.region == (23, 65, 20, 10)
    user.keys(*["Ctrl+Z"] * 6)
    assert user.objects == before


def test_handles_resize_and_turn_and_a_drag_snaps(editor):
    user = editor(scene(SIZE, *THINGS))
    user.keys("Shift+V")
    user.drag((25, 25))
    x, y = handle(user, (1, 0))
    user.drag((x, y), (x + 10, y))
    assert (user.objects["crate"].size, user.objects["crate"].at) == ((20, 10), (30, 25))
    with_shift(user, handle(user, TURNER), (50, 25))
    assert user.objects["crate"].angle == pytest.approx(math.pi / 2)
    user.type_in(user.option("Snap"), "8")
    user.drag((82, 21), (91, 44))
    assert user.objects["tap"].at == (88, 40)
    user.type_in(user.option("Snap"), "1")
    user.click(user.option("To objects"))
    user.drag((90, 41), (90 + 13, 41 + 30))
    assert user.objects["tap"].at == (100, 70)


def test_several_are_boxed_duplicated_nudged_and_deleted_unless_locked(editor):
    user = editor(
        scene(SIZE, *THINGS, {"op": "joint", "name": "pin", "kind": "hinge", "body": "crate", "at": [22, 22]})
    )
    user.click_row("drain", LOCK)
    user.keys("Shift+V")
    user.drag((5, 5), (115, 40))
    user.keys("Ctrl+D")
    assert set(user.objects) >= {"crate 2", "pin 2", "spawn 2", "tap 2"}
    user.until(lambda: ("body", "crate 2") in user.bridge.context.picks.ids)
    user.keys("Down")
    assert (user.objects["pin 2"].body, user.objects["pin 2"].at) == ("crate 2", (30, 31))
    user.keys("Ctrl+A", "Del")
    assert list(user.objects) == ["sink"]


def test_a_hidden_kind_is_neither_drawn_nor_picked(editor):
    user = editor(scene(SIZE, CRATE))
    shown = user.colors_shown([(25, 25)])
    user.click_row("body", EYE)
    assert (user.colors_shown([(25, 25)]) != shown).any()
    user.keys("Shift+V")
    user.drag((25, 25), (40, 40))
    assert user.objects["crate"].at == (25, 25)


def test_a_blast_that_is_placed_in_build_can_be_deleted_after_reopening(editor, tmp_path):
    user = editor(scene(SIZE, FLOOR))
    user.keys("Z")
    user.drag((80, 90))
    user.ask(lambda session: session.document.save(tmp_path / "scene.json"))
    other = editor(Document.open(tmp_path / "scene.json", unexpected))
    other.keys("Shift+V")
    other.drag((85, 85))
    other.keys("Del")
    other.run_to(5)
    assert other.volumes == {"stone": 1600}


def test_a_box_is_drawn_and_a_marker_gets_an_area_a_type_and_properties(editor):
    user = editor(scene(SIZE))
    user.keys("X")
    with_shift(user, (10, 10), (39, 13))
    assert user.objects["box 1"].size == (30, 4)
    user.keys("K")
    user.choose(user.option("Type"), "exit")
    user.drag((50, 50), (59, 69))
    user.give_name("way out")
    objects = user.window.objects
    user.inspect("marker", 0)
    user.click(objects.properties.add)
    for step in (
        lambda row: user.choose(row[1], "number"),
        lambda row: user.type_in(row[2], "3"),
        lambda row: user.type_in(row[0], "keys"),
    ):
        user.inspect("marker", 0)
        step(objects.properties.fields["property 1"])
    marker = user.objects["way out"]
    assert (marker.type, marker.at, marker.size, marker.properties) == ("exit", (50, 50), (10, 20), {"keys": 3})


def test_a_motor_s_speed_is_in_the_unit_of_its_kind_of_joint(editor):
    user = editor()
    user.keys("Shift+J")
    assert user.option("Speed").suffix() == " radians/s"
    user.choose(user.option("Kind"), "slider")
    user.until(lambda: user.option("Speed").suffix() == " cells/s")


def test_a_painted_wheel_is_detached_hinged_and_given_a_motor(editor):
    user = editor(
        scene(SIZE, FLOOR, rect("wood", 60, 48, 41, 5), rect("wood", 78, 30, 5, 41), rect("gold", 5, 5, 4, 4))
    )
    user.keys("Shift+R")
    user.drag((62, 50))
    user.until(lambda: "sprite 1" in user.objects)
    user.click(user.option("Drop islands"))
    user.until(lambda: "debris 1" in user.objects)
    user.keys("Shift+J")
    user.drag((81, 50))
    assert user.objects["hinge 1"].at == pytest.approx((80.5, 50.5))
    user.click_at(user.inspect("joint", "hinge 1").fields["has motor"], QPoint(8, 8))
    user.type_in(user.inspect("joint", "hinge 1").fields["motor.speed"], "-1")
    user.run_to(60)
    assert (*user.objects["sprite 1"].at, user.objects["sprite 1"].angle) == pytest.approx((80.5, 50.5, -1), abs=0.05)


@pytest.mark.parametrize(("kind", "lowest"), [("rope", 25.5), ("spring", 36)])
def test_a_tether_is_dragged_from_terrain_to_a_body_and_its_end_is_moved(editor, kind, lowest):
    user = editor(scene(SIZE, CRATE, rect("stone", 0, 0, 160, 4)))
    user.keys("Shift+J")
    user.choose(user.option("Kind"), kind)
    user.drag((25, 3), (25, 21))
    user.run_to(20)
    assert 24.9 < user.objects["crate"].at[1] < lowest
    user.keys("Shift+V")
    user.drag((25, 3), (60, 3))
    assert user.objects[f"{kind} 1"].end == (60.5, 3.5)


def test_a_joint_on_nothing_says_what_it_needs(editor):
    user = editor(scene(SIZE, FLOOR))
    user.keys("Shift+J")
    user.drag((50, 95))
    assert "needs a body" in user.answer("OK")
    assert user.status.done == []


def test_a_bridge_is_dragged_from_bank_to_bank_and_bears_a_crate(editor):
    user = editor(scene(SIZE, rect("stone", 0, 50, 40, 50), rect("stone", 120, 50, 40, 50), {**CRATE, "at": [80, 35]}))
    user.keys("Shift+B")
    user.drag((39, 51), (120, 51))
    user.run_to(150)
    assert (user.status.done, len(user.objects)) == (["Add a bridge"], 1 + 8 + 9)
    assert 45 < user.objects["crate"].at[1] < 55


def test_a_door_is_linked_to_a_tank_and_opens_when_it_fills(editor):
    tap = {"op": "emitter", "material": "water", "at": [10, 70], "size": [10, 1]}
    user = editor(scene(SIZE, FLOOR, rect("stone", 30, 50, 2, 40), tap, {**CRATE, "at": [100, 85]}))
    user.keys("Shift+J")
    user.choose(user.option("Kind"), "slider")
    user.drag((102, 82), (102, 52))
    user.keys("Shift+T")
    user.click(user.window.materials.buttons["water"])
    user.drag((0, 80), (29, 89))
    assert user.objects["trigger 1"].when.min == 150
    user.drag((10, 85), (97, 88))
    with_shift(user, (10, 85), (15, 70))
    user.run_to(5)
    assert (user.objects["crate"].at[1], user.status.firings) == (pytest.approx(85, abs=0.1), [])
    user.run_to(150)
    ((tick, name),) = user.status.firings
    assert (name, user.objects["crate"].at[1]) == ("trigger 1", pytest.approx(55, abs=0.2))
    assert user.status.settings.sources[0].until == 0
    user.bridge.seek(0)
    assert user.status.firings == [(tick, name)]


def test_a_trigger_records_any_tool_and_its_form_changes_what_it_waits_for(editor):
    user = editor(scene(SIZE, FLOOR, CRATE, THINGS[-1]))
    objects = user.window.objects
    user.inspect("trigger", 0)
    user.click(objects.trigger.record)
    user.keys("Z")
    user.drag((120, 92))
    user.keys("Esc")
    assert ([type(each).__name__ for each in user.objects["gate"].do], len(user.objects)) == (["Blast"], 2)
    user.inspect("trigger", 0)
    user.choose(objects.trigger.when.fields["measure"], "body.y")
    user.inspect("trigger", 0)
    user.type_in(objects.trigger.when.fields["min"], "lots")
    assert "expected a number" in user.answer("OK")
    user.type_in(user.inspect("trigger", 0) and objects.trigger.when.fields["min"], "80")
    user.run_to(25)
    assert user.volumes["stone"] == 1600
    user.run_to(60)
    assert user.volumes["stone"] < 1500


def test_a_trigger_records_stamps_and_the_world_waits_for_them(editor):
    user = editor(scene(SIZE, FLOOR, CRATE, rect("wood", 120, 80, 4, 10), THINGS[-1]))
    user.keys("V")
    user.drag((120, 80), (123, 89))
    user.keys("Ctrl+C")
    user.until(lambda: user.bridge.context.clipboard)
    user.inspect("trigger", 0)
    user.click(user.window.objects.trigger.record)
    user.keys("T")
    user.drag((80, 85))
    assert user.volumes["wood"] == 40
    user.until(lambda: user.bridge.context.picks.recording[1])
    user.click(user.window.objects.trigger.record)
    assert [type(each).__name__ for each in user.objects["gate"].do] == ["Paste"]
    user.run_to(60)
    assert user.volumes["wood"] == 80


def test_two_markers_give_a_route_that_is_shown_pinned_and_played(editor):
    markers = [{"op": "marker", "name": name, "at": [x + 0.5, 89.5]} for name, x in (("spawn", 20), ("exit", 140))]
    user = editor(scene(SIZE, FLOOR, rect("stone", 80, 0, 4, 90), *markers))
    sky = user.colors_shown(cells := [(50, 85), (110, 85)])
    user.viewport.show_overlay("reach")
    user.until(lambda: (user.colors_shown(cells) != sky).any(axis=1).tolist() == [True, False])
    user.keys("E")
    user.bridge.context.radius = 9
    user.drag((82, 80))
    user.until(lambda: (user.colors_shown(cells) != sky).any(axis=1).all())
    user.keys("Shift+V")
    user.drag((20, 89))
    with_shift(user, (140, 89))
    user.window.objects.show_and_raise()
    objects = user.window.objects
    user.until(lambda: objects.reading.text() == "The character can get from “spawn” to “exit”.")
    user.click(objects.pin_route)
    assert str(user.status.checks[0]) == "reachable from 'spawn' to 'exit' at tick 0"
    user.until(lambda: (objects.pin_route.text(), objects.pin_route.isEnabled()) == ("Pinned", False))
    user.click(objects.play_route)
    user.run_to(200)
    assert user.bridge.frame.player[0] == pytest.approx(140, abs=6)
