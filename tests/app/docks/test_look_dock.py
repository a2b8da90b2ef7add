from PIL import Image
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QColorDialog

from scenes.picture.scenery.layers import picture_of
from sim.base.units import Region
from sim.edits.selection import Selection
from sim.model.look import PRESETS, Decal
from tests.app.driver import LEFT
from tests.worlds import rect, scene


def titles(user):
    user.ask(lambda session: None)
    rows = user.window.look.layers.list
    return [rows.item(row).text() for row in range(rows.count())]


def test_the_dock_chooses_a_preset_and_changes_the_sky_the_light_and_the_layers(editor, tmp_path):
    user = editor()
    dock, layers = user.window.look, user.window.look.layers
    dock.show_and_raise()
    user.until(dock.invitation.isVisible)
    user.click(dock.presets["dusk"])
    assert (user.status.look, dock.invitation.isVisible()) == (PRESETS["dusk"], False)

    handle = QPoint(dock.darkness.width() * dock.darkness.value() // 100, dock.darkness.height() // 2)
    QTest.mousePress(dock.darkness, LEFT, pos=handle)
    for across in (20, 40, 400):
        QTest.mouseMove(dock.darkness, handle + QPoint(across, 0))
    QTest.mouseRelease(dock.darkness, LEFT, pos=handle + QPoint(400, 0))
    assert (user.status.look.depths, user.status.done[1:]) == (0, ["Change the depths"])
    assert not dock.presets["dusk"].isChecked()
    user.click(dock.sky.wells[1])
    (dialog := user.dialog(QColorDialog)).setCurrentColor(QColor("#123456"))
    dialog.accept()
    assert user.status.look.sky[:2] == (PRESETS["dusk"].sky[0], "#123456")
    user.type_in(dock.ambient.text, "reddish")
    assert "ambient" in user.answer("OK")
    user.until(lambda: dock.ambient.text.text() == PRESETS["dusk"].ambient)

    Image.new("RGB", (48, 32), "teal").save(tmp_path / "<b>far.png")
    user.click(layers.add_image)
    user.choose_file(tmp_path / "<b>far.png")
    user.type_in(user.until(lambda: layers.form).fields["parallax"], "0.25")
    user.click(layers.back)
    assert titles(user) == ["forest", "<b>far.png", "mountains", "clouds"]
    image = user.status.look.backdrop[2]
    assert (image.scale, image.parallax) == (2, 0.25)
    user.click(dock.presets["plain"])
    user.answer("Cancel")
    user.click(layers.remove)
    layers.patterns.actions()[0].trigger()
    assert titles(user) == ["stars", "forest", "mountains", "clouds"]
    user.click(layers.tabs["wall"])
    for box in (layers.visible, layers.natural):
        user.click_at(box, QPoint(6, box.height() // 2))
    assert (user.status.look.hidden, user.status.look.natural_wall) == (("wall",), False)


def test_a_drag_of_the_scenery_tool_is_one_stroke_and_one_step_of_undo(editor):
    user = editor(scene((96, 64), rect("stone", 0, 40, 96, 24)))
    before = user.hash
    user.keys("Shift+P")
    user.choose(user.option("Layer"), "foreground")
    user.type_in(user.option("Colour").text, "#FF0000")
    user.drag((10, 10), (20, 10), (20, 50))
    stroke = Decal(points=((10, 10), (20, 10), (20, 50)), radius=5.5, color="#ff0000")
    assert (user.status.look.foreground, user.status.done) == ((stroke,), ["Paint the foreground"])
    red, green, blue = user.colors_shown([(15, 10)])[0]
    assert red > 200 > 50 > max(green, blue)
    user.modifiers = Qt.KeyboardModifier.ShiftModifier
    user.drag((15, 10))
    assert user.colors_shown([(15, 10)])[0][2] > 100
    assert (titles(user), user.hash) == (["2 strokes"], before)
    user.click(user.window.look.layers.clear)
    assert user.status.look == PRESETS["day"]
    user.focus()
    user.keys("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert (user.status.look, user.status.unsaved) == (None, False)


def test_the_scenery_tool_is_mirrored_and_keeps_within_the_selection(editor):
    user = editor()
    notched = Selection.of(Region(0, 0, 96, 30)).combined(Selection.of(Region(0, 0, 12, 30)), subtract=True)
    user.bridge.context.select(notched.combined(Selection.of(Region(0, 60, 1, 1))))
    user.keys("Shift+P")
    user.choose(user.option("Layer"), "foreground")
    user.click(user.option("Mirror ↔"))
    user.drag((5, 10), (20, 10), (20, 50))
    paths = [((5, 10), (20, 10), (20, 50)), ((90, 10), (75, 10), (75, 50))]
    assert [stroke.points for stroke in user.status.look.foreground] == paths
    assert user.status.done == ["Paint the foreground"]
    painted = user.ask(lambda session: picture_of(session.world, "foreground"))[..., 3] > 0
    assert painted[10, [11, 12, 90]].tolist() == [False, True, True]
    assert painted[29, [20, 75]].all()
    assert not painted[30:].any()


def test_a_key_turns_lighting_off_in_the_view_alone(editor):
    user, deep = editor(scene((96, 64), rect("stone", 0, 4, 96, 60), look="night")), [(48, 60)]
    lit = user.colors_shown(deep)
    user.keys("Shift+L")
    assert user.colors_shown(deep).sum() > lit.sum()
    assert (user.colors_painted(deep) == lit).all()
    assert not user.status.unsaved
    user.keys("Shift+L")
    assert (user.colors_shown(deep) == lit).all()
