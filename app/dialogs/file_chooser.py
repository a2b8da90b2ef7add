"""File dialogs that open in the folder last used, and offer the scene's name."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QLineEdit, QToolButton, QWidget

from app.bridge.worker_bridge import WorkerBridge
from app.ui import prompts, theme
from scenes.io import image_formats

IMAGE_PATTERNS = " ".join(f"*{suffix}" for suffix in image_formats.SUFFIXES)

_ICONS = {
    "backButton": "mdi6.arrow-left",
    "forwardButton": "mdi6.arrow-right",
    "toParentButton": "mdi6.arrow-up",
    "newFolderButton": "mdi6.folder-plus-outline",
    "listModeButton": "mdi6.view-list-outline",
    "detailModeButton": "mdi6.table",
}

Chosen = Callable[[Path], Any]


class _OutputFolderDialog(QFileDialog):
    """No system's own dialog takes both a new folder and one that is there. Qt's would go into the latter."""

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.setOptions(QFileDialog.Option.DontUseNativeDialog | QFileDialog.Option.ShowDirsOnly)
        self.setLabelText(QFileDialog.DialogLabel.FileName, "Folder:")
        self._name_button()
        for field in self.findChildren(QLineEdit):
            field.textChanged.connect(self._name_button)

    def accept(self) -> None:
        if self.selectedFiles():
            QDialog.accept(self)

    def _name_button(self) -> None:
        self.setLabelText(QFileDialog.DialogLabel.Accept, "Export")


class FileChooser:
    def __init__(self, window: QWidget, bridge: WorkerBridge) -> None:
        self._window, self._bridge = window, bridge
        self.folder = Path.cwd()

    @property
    def stem(self) -> str:
        """The scene's name as part of a file's."""
        if (status := self._bridge.status) is None:
            return "scene"
        return status.path.stem if status.path else re.sub(r"\W+", "-", status.title).strip("-").lower() or "scene"

    def choose_input(self, title: str, kinds: str, chosen: Chosen) -> None:
        dialog = self._dialog(title, f"{kinds};;All files (*)", chosen)
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        dialog.open()

    def choose_image(self, title: str, chosen: Chosen) -> None:
        self.choose_input(title, f"Images ({IMAGE_PATTERNS})", chosen)

    def choose_output(self, title: str, kind: str, suffix: str, chosen: Chosen, stem: str = "") -> None:
        """The name offered is the scene's, unless another `stem` is given."""
        dialog = self._dialog(title, f"{kind} (*{suffix})", chosen)
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(suffix)
        dialog.selectFile((stem or self.stem) + suffix)
        dialog.open()

    def choose_output_folder(self, title: str, chosen: Chosen, name: str) -> None:
        """One that is there, or a new one, for which a name is offered."""
        dialog = self._dialog(title, "", chosen, _OutputFolderDialog)
        dialog.selectFile(name)
        dialog.open()

    def choose_folder(self, title: str, chosen: Chosen) -> None:
        dialog = self._dialog(title, "", chosen)
        dialog.setFileMode(QFileDialog.FileMode.Directory)
        dialog.open()

    def _dialog(self, title: str, kinds: str, chosen: Chosen, make: type[QFileDialog] = QFileDialog) -> QFileDialog:
        def finish(accepted: int) -> None:
            dialog.deleteLater()
            if accepted:
                path = Path(dialog.selectedFiles()[0])
                self.folder = path.parent
                chosen(path)

        asking = QApplication.activeModalWidget()
        dialog = make(
            asking if isinstance(asking, prompts.FormDialog) else self._window, title, str(self.folder), kinds
        )
        for button in dialog.findChildren(QToolButton):  # Qt's own icons are black under any theme
            if icon := _ICONS.get(button.objectName()):
                button.setIcon(theme.icon(icon))
        dialog.finished.connect(finish)
        return dialog
