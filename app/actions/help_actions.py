"""The Help menu's actions. The manual and the sheet of shortcuts are built only when they are first asked for."""

from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QApplication, QMainWindow

from app import preferences
from app.actions.file_actions import FileActions
from app.bridge.worker_bridge import WorkerBridge
from app.dialogs.command_search import CommandSearch, menu_commands
from app.docks.palette import PaletteDock
from app.help.first_steps import FirstStepsBar
from app.help.shortcut_sheet import ShortcutSheet
from app.system import release
from app.ui import prompts, widgets
from app.viewport.viewport import Viewport
from editor.tools.registry import MANUAL_PAGES

if TYPE_CHECKING:
    from app.help.manual_window import ManualWindow

_FIRST_GUIDE = "guides/first-steps.md"
_ABOUT = (
    "Siltworks {}, an editor for building and testing 2D pixel terrain.\n\n"
    "It is free software under the MIT licence. It uses Qt under the GNU LGPL, version 3."
)


class HelpActions:
    def __init__(
        self, window: QMainWindow, bridge: WorkerBridge, viewport: Viewport, files: FileActions, palette: PaletteDock
    ) -> None:
        self._window, self._viewport, self._files, self._palette = window, viewport, files, palette
        self.first_steps_bar = FirstStepsBar(bridge, partial(self.show_page, _FIRST_GUIDE))
        act = partial(widgets.action, window)
        about = "Opens the manual at the page for the tool in hand."
        self.tool = act("Help on this &tool", self._explain_tool, ["F1"], about=about)
        self.manual = act("&Manual", partial(self.show_page, "index.md"), ["Shift+F1"], "mdi6.book-open-outline")
        self.shortcuts = act("&Shortcuts", self._show_shortcuts, ["Ctrl+/"], "mdi6.keyboard-outline", "Every key.")
        self.first_steps = act("T&hree things to try", self.first_steps_bar.begin)
        self.search = act("Find a &command…", self._search, ["Ctrl+K", "Ctrl+Shift+P"], "mdi6.magnify")
        self.about = act("&About Siltworks", lambda: prompts.show_message(window, _ABOUT.format(release())))
        self.about_qt = act("About &Qt", QApplication.aboutQt)

    def show_page(self, place: str) -> "ManualWindow":
        self._manual.show_page(place)
        return self._manual

    def offer_first_steps(self) -> None:
        """Only once to each user."""
        if not preferences.is_on("first steps offered", False):
            preferences.set_on("first steps offered", True)
            self.first_steps.trigger()

    @cached_property
    def _manual(self) -> "ManualWindow":
        from app.help.manual_window import ManualWindow  # not at the start, which it would delay

        manual = ManualWindow(self._window)
        manual.page.example_chosen.connect(self._open_example)
        return manual

    @cached_property
    def _sheet(self) -> ShortcutSheet:
        return ShortcutSheet(self._window)

    def _explain_tool(self) -> None:
        self.show_page(MANUAL_PAGES[type(self._viewport.tool)])

    def _open_example(self, name: str) -> None:
        self._window.raise_()
        self._window.activateWindow()
        self._files.open_example(name)

    def _search(self) -> None:
        CommandSearch(self._window, [*menu_commands(self._window.menuBar()), *self._palette.commands()]).open()

    def _show_shortcuts(self) -> None:
        self._sheet.show()
        self._sheet.activateWindow()
