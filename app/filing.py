"""New, Open, Import and Save. Nothing here can lose unsaved work without asking."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QFileDialog, QMenu, QWidget

from app import dialogs, widgets
from app.link import Link
from editor.session import Session
from scenes import examples, pixels

PICTURES = " ".join(f"*{suffix}" for suffix in pixels.SUFFIXES)

Then = Callable[[], Any]


class Filing:
    def __init__(self, window: QWidget, link: Link) -> None:
        self._window, self._link = window, link
        self._folder = Path.cwd()
        self.new = widgets.action(window, "&New…", self._new, ["Ctrl+N"], "mdi6.file-outline")
        self.open = widgets.action(window, "&Open…", self._open, ["Ctrl+O"], "mdi6.folder-open-outline")
        self.import_image = widgets.action(
            window,
            "&Import PNG…",
            self._import,
            ["Ctrl+I"],
            "mdi6.image-plus-outline",
            "Makes a new scene of an image's terrain.",
        )
        self.save = widgets.action(window, "&Save", self._save, ["Ctrl+S"], "mdi6.content-save-outline")
        self.save_as = widgets.action(window, "Save &As…", self._save_as, ["Ctrl+Shift+S"])
        self.examples = QMenu("&Examples", window)
        for name in examples.paths():
            self.examples.addAction(
                widgets.action(window, name.replace("-", " ").capitalize(), partial(self._open_example, name))
            )

    @property
    def stem(self) -> str:
        """The scene's name as part of a file's."""
        if (status := self._link.status) is None:
            return "scene"
        return status.path.stem if status.path else re.sub(r"\W+", "-", status.title).strip("-").lower() or "scene"

    def once_saved(self, then: Then) -> None:
        """Goes on when the present work is safe, or the user has given it up."""
        if not self._link.unsaved:
            then()
            return
        title = self._link.status.title if self._link.status else "Untitled"
        answers = {"Save": lambda: self._save(then), "Discard": then}
        dialogs.ask(self._window, f"“{title}” has unsaved changes.", answers)

    def _new(self) -> None:
        self.once_saved(lambda: dialogs.NewDialog(self._window, lambda size: self._link.send(Session.new, size)).open())

    def _open(self) -> None:
        self.once_saved(lambda: self.choose_input("Open", f"Scenes and images (*.json {PICTURES})", self.open_path))

    def _import(self) -> None:
        self.once_saved(lambda: self.choose_input("Import image", f"Images ({PICTURES})", self._import_path))

    def _open_example(self, name: str) -> None:
        self.once_saved(lambda: self._link.send(Session.open_example, name))

    def open_path(self, path: Path) -> None:
        if path.suffix.casefold() in pixels.SUFFIXES:
            self._import_path(path)
        else:
            self._link.send(Session.open, path)

    def _import_path(self, path: Path) -> None:
        dialogs.ImportDialog(self._window, path, lambda image: self._link.send(Session.import_image, image)).open()

    def _save(self, then: Then = lambda: None) -> None:
        if (status := self._link.status) and status.path:
            self._write(status.path, then)
        else:
            self._save_as(then)

    def _save_as(self, then: Then = lambda: None) -> None:
        self.choose_output("Save as", "Scenes", ".json", lambda path: self._write(path, then))

    def _write(self, path: Path, then: Then) -> None:
        self._link.then(self._link.send(Session.save, path), then)

    def choose_input(self, title: str, kinds: str, chosen: Callable[[Path], Any]) -> None:
        dialog = self._dialog(title, f"{kinds};;All files (*)", chosen)
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        dialog.open()

    def choose_output(self, title: str, kind: str, suffix: str, chosen: Callable[[Path], Any], stem: str = "") -> None:
        """The name offered is the scene's, unless another `stem` is given."""
        dialog = self._dialog(title, f"{kind} (*{suffix})", chosen)
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(suffix.rpartition(".")[2])
        dialog.selectFile((stem or self.stem) + suffix)
        dialog.open()

    def choose_folder(self, title: str, chosen: Callable[[Path], Any]) -> None:
        dialog = self._dialog(title, "", chosen)
        dialog.setFileMode(QFileDialog.FileMode.Directory)
        dialog.open()

    def _dialog(self, title: str, kinds: str, chosen: Callable[[Path], Any]) -> QFileDialog:
        def finish(accepted: int) -> None:
            dialog.deleteLater()
            if accepted:
                path = Path(dialog.selectedFiles()[0])
                self._folder = path.parent
                chosen(path)

        status = self._link.status
        dialog = QFileDialog(
            self._window, title, str(status.path.parent if status and status.path else self._folder), kinds
        )
        dialog.finished.connect(finish)
        return dialog
