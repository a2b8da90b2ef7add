from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QLabel

from app.help.shortcut_sheet import ShortcutSheet
from app.help.shortcuts import GESTURES
from app.ui import widgets
from tests.app.driver import MIDDLE, RIGHT


def test_the_sheet_shows_every_action_that_has_a_key_beside_its_key(editor):
    user = editor()
    widgets.action(user.window, "&Something new…", list, ["F9"])
    user.keys("Ctrl+/")
    labels = user.dialog(ShortcutSheet).findChildren(QLabel)
    lines = {}
    for label in sorted(labels, key=lambda label: label.x()):
        line = lines.setdefault(label.geometry().center().y(), [])
        if label.property("role") == "key":
            line[-1].append(label.text())
        else:
            line.append([label.text()])
    shown = {name: keys for line in lines.values() for name, *keys in line}
    assert (shown["Something new"], shown["Brush"], shown["Choose a material"]) == (["F9"], ["B"], ["1 to 0"])
    assert {each.objectName() for each in user.window.findChildren(QAction) if each.shortcuts()} <= set(shown)
    assert all(shown[name] == list(keys) for name, keys in GESTURES)


def test_no_key_does_two_things(editor):
    keys = [key.toString() for action in editor().window.actions() for key in action.shortcuts()]
    assert len(keys) == len(set(keys))


def test_each_gesture_on_the_sheet_does_what_it_says(editor):
    user = editor()
    camera, context, middle = user.viewport.camera, user.bridge.context, QPointF(user.viewport.rect().center())
    user.click(user.window.materials.buttons["stone"])

    def stone():
        return user.volumes.get("stone", 0)

    def draw_corners():
        user.keys("Y")
        for corner in ((60, 10), (80, 10), (80, 30)):
            user.drag(corner)

    def select_a_marker():
        user.keys("K")
        user.drag((40, 40))
        user.give_name("spawn")
        user.keys("Shift+V")
        user.inspect(*user.until(lambda: user.objects and context.objects.ids)[0])

    gestures = {  # what to do first, the gesture, and what it makes larger
        "Left button": (list, lambda: user.drag((20, 20)), stone),
        "Right button": (list, lambda: user.drag((20, 20), button=RIGHT), lambda: -stone()),
        "Wheel": (list, lambda: user.wheel(middle, 1), lambda: context.radius),
        "Enter": (draw_corners, lambda: user.keys("Return"), stone),
        "Arrows": (select_a_marker, lambda: user.keys("Right"), lambda: user.objects["spawn"].at[0]),
        "Ctrl+Wheel": (list, lambda: user.wheel(middle, 3, Qt.KeyboardModifier.ControlModifier), lambda: camera.zoom),
        "Middle button": (list, lambda: user.drag(middle, middle + QPointF(9, 0), button=MIDDLE), lambda: camera.x),
    }
    assert set(gestures) == {key for gesture in GESTURES for key in gesture.keys}
    for name, (prepare, perform, measure) in gestures.items():
        prepare()
        before = measure()
        perform()
        assert measure() > before, name
