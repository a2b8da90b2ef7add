"""The File menu's actions: New, Open, Import, Save and Export. None loses unsaved work without asking."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QMenu, QWidget

from app import preferences
from app.bridge.worker_bridge import WorkerBridge
from app.dialogs.example_gallery import ExampleGallery
from app.dialogs.export_dialog import ExportDialog
from app.dialogs.file_chooser import IMAGE_PATTERNS, FileChooser
from app.dialogs.import_dialog import PREVIEW_SIDE, ImportDialog
from app.dialogs.size_dialogs import NewDialog
from app.ui import prompts, widgets
from editor.frame import Frame, Status
from editor.requests import file_requests
from editor.requests.clipboard import ClipboardItem
from scenes.io import files, image_formats

Then = Callable[[], Any]


class FileActions(QObject):
    stamp_imported = Signal()

    def __init__(self, window: QWidget, bridge: WorkerBridge) -> None:
        super().__init__(window)
        self._window, self._bridge = window, bridge
        self.chooser = FileChooser(window, bridge)
        self._path: Path | None = None
        act = partial(widgets.action, window)
        self.new = act("&New…", partial(self.maybe_save, self._new), ["Ctrl+N"], "mdi6.file-outline")
        self.open = act("&Open…", partial(self.maybe_save, self._open), ["Ctrl+O"], "mdi6.folder-open-outline")
        self.examples = act("E&xamples…", self._show_examples, ["Ctrl+Shift+O"], "mdi6.view-grid-outline")
        self.import_image = act(
            "&Import PNG…",
            partial(self.chooser.choose_image, "Import an image", self.import_path),
            ["Ctrl+I"],
            "mdi6.image-plus-outline",
            "Makes a new scene, or a stamp, of an image's terrain.",
        )
        self.save = act("&Save", self._save, ["Ctrl+S"], "mdi6.content-save-outline")
        self.save_as = act("Save &As…", self._save_as, ["Ctrl+Shift+S"])
        self.export = act("&Export…", lambda: ExportDialog(window, bridge, self.chooser).open(), ["Ctrl+E"])
        self.recent = QMenu("Open re&cent", window)
        self.recent.aboutToShow.connect(self._list_recent)
        bridge.frame_received.connect(self._note_path)

    def maybe_save(self, then: Then) -> None:
        """Goes on when the present work is safe, or the user has given it up."""
        if not self._bridge.unsaved:
            then()
            return
        title = self._bridge.status.title if self._bridge.status else "Untitled"
        prompts.ask(
            self._window, f"“{title}” has unsaved changes.", {"Save": partial(self._save, then), "Discard": then}
        )

    def open_scene(self, path: Path) -> None:
        self.maybe_save(lambda: self._bridge.send(file_requests.open_file, path))

    def open_example(self, name: str) -> None:
        self.maybe_save(lambda: self._bridge.send(file_requests.open_example, name))

    def import_path(self, path: Path, may_discard: bool = False) -> None:
        def show(sample: file_requests.ImageSample) -> None:
            dialog = ImportDialog(
                self._window, self._bridge, path, sample, partial(self.chooser.choose_image, "Choose the artwork")
            )
            dialog.accepted.connect(lambda: self._import(dialog, may_discard))
            dialog.open()

        self._bridge.context.ask(lambda session: file_requests.sample(session, path, PREVIEW_SIDE), show)

    def _new(self) -> None:
        NewDialog(self._window, lambda kind, size, seed: self._bridge.send(file_requests.new, kind, size, seed)).open()

    def _open(self) -> None:
        def take(path: Path) -> None:
            if image_formats.is_image(path):
                self.import_path(path, may_discard=True)
            else:
                self._bridge.send(file_requests.open_file, path)

        self.chooser.choose_input("Open", f"Scenes and images (*.json {IMAGE_PATTERNS})", take)

    def _show_examples(self) -> None:
        ExampleGallery(self._window, self._bridge, self.open_example).open()

    def _import(self, dialog: ImportDialog, may_discard: bool) -> None:
        image = dialog.image
        if dialog.as_stamp:
            self._bridge.context.ask(lambda session: file_requests.image_as_stamp(session, image), self._take_stamp)
        elif may_discard:
            self._bridge.send(file_requests.import_image, image)
        else:
            self.maybe_save(lambda: self._bridge.send(file_requests.import_image, image))

    def _take_stamp(self, item: ClipboardItem) -> None:
        self._bridge.context.clipboard = item
        self.stamp_imported.emit()

    # Saving

    def _save(self, then: Then = lambda: None) -> None:
        self._bridge.with_status(partial(self._save_in_place, then))

    def _save_in_place(self, then: Then, status: Status) -> None:
        if status.path is None:
            self._save_as(then)
        elif files.signature(status.path) in (status.disk_signature, None):
            self._write(then, status.path)
        else:
            answers = {"Save as…": partial(self._save_as, then), "Overwrite": partial(self._write, then, status.path)}
            prompts.ask(self._window, f"{status.path.name} has been changed by another program.", answers)

    def _save_as(self, then: Then = lambda: None) -> None:
        self.chooser.choose_output("Save as", "Scenes", ".json", partial(self._write, then))

    def _write(self, then: Then, path: Path) -> None:
        self._bridge.then(self._bridge.send(file_requests.save, path), then)

    # Recent files

    def _note_path(self, frame: Frame) -> None:
        if (path := frame.status.path) and path != self._path:
            self._path, self.chooser.folder = path, path.absolute().parent
            preferences.note_recent(path)

    def _list_recent(self) -> None:
        self.recent.clear()
        for path in filter(Path.is_file, preferences.recent_files()):
            self.recent.addAction(widgets.escape_mnemonics(str(path)), partial(self.open_scene, path))
        if self.recent.isEmpty():
            self.recent.addAction("None yet").setEnabled(False)
