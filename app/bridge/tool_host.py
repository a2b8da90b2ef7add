"""The window's side of `ToolHost`: the dialogs and signals that a tool can ask for."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from app import preferences
from app.bridge import system_clipboard
from app.ui import prompts
from editor.requests.clipboard import ClipboardItem
from scenes.library import storage
from sim.measures.subject import Subject


class WindowToolHost(QObject):
    material_chosen = Signal(str)
    subject_chosen = Signal(object)

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window

    def choose_material(self, name: str) -> None:
        self.material_chosen.emit(name)

    def show_subject(self, subject: Subject) -> None:
        self.subject_chosen.emit(subject)

    def ask_name(self, title: str, then: Callable[[str], Any]) -> None:
        prompts.ask_name(self._window, title, then)

    def show_error(self, text: str) -> None:
        prompts.show_message(self._window, text, is_error=True)

    def library_folder(self) -> Path:
        return preferences.library()

    def keep(self, name: str, suffix: str, write: Callable[[Path], Any]) -> None:
        """Calls `write` with an entry's path in the library, once the user has agreed to replace any that is there."""
        path = storage.path_for(self.library_folder(), name, suffix)
        if path.exists():
            prompts.ask(self._window, f"The library already has “{name}”.", {"Replace": partial(write, path)})
        else:
            write(path)

    def share(self, item: ClipboardItem) -> None:
        system_clipboard.offer(item)
