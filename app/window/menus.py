"""Lays the actions out in menus and toolbars, with a separator between groups."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMainWindow, QMenu, QSizePolicy, QToolBar, QWidget

from app.actions.action_sets import ActionSets
from app.ui import widgets
from app.window.layouts import Layouts

Group = Sequence[QAction | QWidget]

_BARS_HEIGHT = 150


def add_menus(window: QMainWindow, actions: ActionSets, layouts: Layouts) -> None:
    files, run, tools, view, scene = actions.files, actions.playback, actions.tools, actions.view, actions.scene
    docks = QMenu("&Docks", window)
    docks.addActions([dock.menu_action() for dock in window.findChildren(widgets.Dock)])
    menus: dict[str, list[Group]] = {
        "&File": [
            [files.new, files.open, files.recent, files.examples],
            [files.import_image, scene.import_again, tools.sprite],
            [files.save, files.save_as, files.export],
            [actions.screenshots.copy, actions.screenshots.save],
            [widgets.action(window, "&Quit", window.close, ["Ctrl+Q"])],
        ],
        "&Edit": [[run.undo, run.redo], tools.clipboard, [run.clear_later, run.bake]],
        "&Scene": [[scene.resize, scene.crop], [scene.materials, scene.find_material]],
        "&Tools": [*tools.groups, [tools.smaller, tools.larger]],
        "&Run": [
            [run.play, run.step, run.step_back, run.go_to, run.reset],
            [run.slower, run.faster, run.card],
            [actions.recording.menu, run.history],
        ],
        "&View": [
            [view.fit, view.actual_size, view.zoom_in, view.zoom_out],
            [view.overlays, view.materials, view.top_down, view.surface],
            [view.lighting, view.grid, view.light],
            [*layouts.choices.values(), docks, layouts.reset],
        ],
        "R&ules": [[actions.rules.new, actions.rules.load_file]],
        "&Help": [
            [actions.help.tool, actions.help.manual, actions.help.shortcuts, actions.help.first_steps],
            [actions.help.search],
            [actions.help.about, actions.help.about_qt],
        ],
    }
    for title, groups in menus.items():
        _fill(window.menuBar().addMenu(title), groups)


def add_toolbars(window: QMainWindow, actions: ActionSets, layouts: Layouts) -> None:
    files, run, view, stop = actions.files, actions.playback, actions.view, actions.recording.stop
    running: Group = [run.reset, run.step_back, run.play, run.step, run.speed, run.mode, run.tick]
    top: list[Group] = [
        [files.new, files.open, files.examples, files.import_image, files.save],
        [run.undo, run.redo, _spacer(), *running, stop, _spacer(), view.overlay, view.top_down, view.fit],
        [*layouts.choices.values(), actions.help.search],
    ]
    _add_toolbar(window, "Main", Qt.ToolBarArea.TopToolBarArea, top)
    tools = _add_toolbar(window, "Tools", Qt.ToolBarArea.LeftToolBarArea, actions.tools.groups)
    side = min(max((window.height() - _BARS_HEIGHT) // len(actions.tools.tools), 18), 32)  # so that every tool shows
    tools.setIconSize(QSize(1, 1) * min(side - 4, 20))
    for action in actions.tools.tools.values():
        tools.widgetForAction(action).setFixedSize(32, side)


def _add_toolbar(window: QMainWindow, title: str, area: Qt.ToolBarArea, groups: Sequence[Group]) -> QToolBar:
    bar = QToolBar(title, movable=False, iconSize=QSize(20, 20))
    widgets.restyle(bar, "objectName", title)
    bar.toggleViewAction().setVisible(False)
    window.addToolBar(area, bar)
    _fill(bar, groups)
    return bar


def _fill(holder: QMenu | QToolBar, groups: Sequence[Group]) -> None:
    for nth, group in enumerate(groups):
        if nth:
            holder.addSeparator()
        for entry in group:
            if isinstance(entry, QAction | QMenu):
                holder.addAction(entry if isinstance(entry, QAction) else entry.menuAction())
            elif isinstance(holder, QToolBar):
                holder.addWidget(entry)


def _spacer() -> QWidget:
    spacer = QWidget()
    spacer.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
    return spacer
