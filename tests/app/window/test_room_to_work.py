from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QToolButton

from app import preferences
from app.dialogs.command_search import CommandSearch
from app.dialogs.export_dialog import ExportDialog
from app.ui.widgets import Dock
from editor.view.panes import PaneLayout
from tests.worlds import rect, scene


def in_sight(user):
    user.ask(lambda session: None)
    return {dock.objectName() for dock in user.window.findChildren(Dock) if not dock.visibleRegion().isEmpty()}


def test_each_layout_shows_its_docks_and_remembers_changes(editor):
    user = editor()
    assert {"Materials", "Scene"} <= in_sight(user)
    assert "Profiler" not in in_sight(user)
    user.keys("F6")
    assert {"Versions", "Profiler", "Scene"} <= in_sight(user)
    user.window.profiler.close()
    user.keys("F5", "F6")
    assert "Profiler" not in in_sight(user)
    user.window.close()

    other = editor()
    assert other.window.layouts.choices["Lab"].isChecked()
    other.window.layouts.reset.trigger()
    assert "Profiler" in in_sight(other)


def test_a_layout_saved_without_a_name_is_the_labs(editor):
    user = editor()
    user.keys("F6")
    user.window.materials.close()
    preferences.store().clear()
    preferences.store().setValue("layout", user.window.saveState(1))
    assert {"Materials", "Versions"} & in_sight(editor()) == {"Versions"}


def test_the_command_search_runs_tools_materials_and_overlays(editor):
    user = editor()
    for typed in ("hone", "ellip", "overlay temp"):
        user.keys("Ctrl+K")
        user.type_in(user.dialog(CommandSearch).search, typed)
        user.focus()
    chosen = user.bridge.context.material, user.viewport.tool.name, user.window.action_sets.view.overlay.currentData()
    assert chosen == ("honey", "Ellipse", "temperature")
    user.keys("Ctrl+K")
    search = user.dialog(CommandSearch)
    QTest.keyClicks(search.search, "layout")
    QTest.keyClick(search.search, Qt.Key.Key_Down)
    assert search.found[search.list.currentIndex().row()].name == "Lab layout"


def test_an_ab_shows_both_sides_of_a_check_and_says_what_differs(editor):
    check = {"tick": 20, "measure": "volume", "material": "sand", "region": [0, 0, 96, 4], "max": 0}
    user = editor(scene((96, 64), rect("sand", 10, 0, 3, 1), checks=[check]))
    user.window.comparison.compare({"gravity": "none"})
    user.until(lambda: user.bridge.frame.comparison)
    checks = user.window.checks
    checks.show_and_raise()
    user.click(checks.run)
    user.run_to(20)
    assert "A: 0, passes\nB: 3, fails" in checks.list.item(0).text()
    user.until(lambda: checks.form.value.text() == "A: 3, B: 3 at tick 20")
    user.click(user.window.comparison_bar.layouts[PaneLayout.DIFFERENCE])
    assert "3 cells of air in A and sand in B" in user.until(lambda: user.bridge.frame.comparison.differences)


def test_export_remembers_its_format_and_the_file_dialog_has_pale_arrows(editor, tmp_path):
    user = editor(scene((96, 64), rect("stone", 0, 60, 96, 4)))
    user.keys("Ctrl+E")
    dialog = user.dialog(ExportDialog)
    dialog.format.setCurrentIndex(dialog.format.findData("mask"))
    user.click(dialog.confirm)
    arrow = user.dialog(QFileDialog).findChild(QToolButton, "toParentButton").icon().pixmap(32).toImage()
    assert arrow.pixelColor(16, 16).lightness() > 200
    user.choose_file(tmp_path / "mask.png")
    user.answer("OK")
    user.keys("Ctrl+E")
    assert user.dialog(ExportDialog).format.currentData() == "mask"


def test_clear_later_edits_stays_put_and_no_material_is_clipped(editor):
    user = editor(scene((96, 64), rect("stone", 0, 0, 2, 2, tick=50)))
    bar = user.window.status_bar
    user.until(bar.clear.isVisible)
    place = user.ask(lambda session: None) or bar.clear.pos()
    user.move((50, 50))
    user.until(lambda: "50, 50" in bar.view.text())
    assert (user.ask(lambda session: None) or bar.clear.pos()) == place
    assert all(chip.width() >= chip.sizeHint().width() for chip in user.window.materials.buttons.values())
