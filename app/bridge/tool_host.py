"""The window's side of `ToolHost`: the dialogs and signals that a tool can ask for."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from app import preferences
from app.ui import prompts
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

    def stamp_folder(self) -> Path:
        return preferences.folder("stamps")
