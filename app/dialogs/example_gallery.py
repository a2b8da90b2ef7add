"""The dialog that lists the bundled examples, with pictures and the Python that builds each."""

import json
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QFontDatabase, QIcon, QPixmap
from PySide6.QtWidgets import QApplication, QDialog, QLineEdit, QListWidget, QListWidgetItem, QPlainTextEdit, QWidget
from shiboken6 import isValid

from app.bridge.worker_bridge import WorkerBridge
from app.ui import theme, widgets
from editor.requests import file_requests
from scenes import examples
from scenes.format import python_script

_THUMBNAIL = QSize(192, 108)
_NAME = Qt.ItemDataRole.UserRole


class ExampleGallery(QDialog):
    def __init__(self, parent: QWidget, bridge: WorkerBridge, open_example: Callable[[str], Any]) -> None:
        super().__init__(parent)
        self.setWindowTitle("Examples")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._bridge = bridge
        self._documents = {name: json.loads(path.read_bytes()) for name, path in examples.paths().items()}
        self.search = QLineEdit(placeholderText="Search by name, material or version", clearButtonEnabled=True)
        self.search.textChanged.connect(self._filter)
        self.list = self._list()
        self.title, self.about = widgets.label(role="title", wrap=True), widgets.label(role="muted", wrap=True)
        self.python = QPlainTextEdit(readOnly=True, lineWrapMode=QPlainTextEdit.LineWrapMode.NoWrap)
        self.python.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.copy = widgets.button(
            "Copy the Python", lambda: QApplication.clipboard().setText(self.python.toPlainText())
        )
        self.confirm = widgets.button("Open", self.accept)
        self.confirm.setDefault(True)
        details = widgets.container(
            widgets.column(self.title, self.about, self.python, widgets.row(self.copy, 1, self.confirm))
        )
        details.setFixedWidth(360)
        self.setLayout(widgets.row(widgets.column(self.search, self.list), details, margin=12, spacing=12))
        self.resize(QSize(1060, 640).boundedTo(self.screen().availableSize() * 0.9))
        self.accepted.connect(lambda: open_example(self.list.currentItem().data(_NAME)))
        self.list.setCurrentRow(0)
        self._fetch_picture(0)

    def _list(self) -> QListWidget:
        shown, blank = QListWidget(), QPixmap(_THUMBNAIL)
        blank.fill(theme.color("card"))
        shown.setViewMode(QListWidget.ViewMode.IconMode)
        shown.setResizeMode(QListWidget.ResizeMode.Adjust)
        shown.setMovement(QListWidget.Movement.Static)
        shown.setIconSize(_THUMBNAIL)
        shown.setGridSize(_THUMBNAIL + QSize(18, 42))
        for name, document in self._documents.items():
            item = QListWidgetItem(QIcon(blank), document["name"], shown)
            item.setData(_NAME, name)
        shown.currentItemChanged.connect(self._describe)
        shown.itemDoubleClicked.connect(self.accept)
        return shown

    def _fetch_picture(self, row: int) -> None:
        """One at a time, so that the worker still runs the scene behind."""
        if row < self.list.count():
            example = self.list.item(row).data(_NAME)
            self._bridge.context.ask(
                lambda session: file_requests.thumbnail(session, example), partial(self._show_picture, row)
            )

    def _show_picture(self, row: int, rgba: NDArray[np.uint8]) -> None:
        if isValid(self):  # it may have closed meanwhile
            icon, picture = QIcon(), QPixmap.fromImage(widgets.image_of(rgba))
            smooth = picture.scaled(
                _THUMBNAIL * 2, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
            )
            for mode in (QIcon.Mode.Normal, QIcon.Mode.Selected):
                icon.addPixmap(smooth, mode)
            self.list.item(row).setIcon(icon)
            self._fetch_picture(row + 1)

    def _filter(self, text: str) -> None:
        items = [self.list.item(row) for row in range(self.list.count())]
        for item in items:
            document = self._documents[item.data(_NAME)]
            materials = {edit.get("material", "") for edit in document.get("edits", ())}
            words = " ".join([document["name"], document["about"], *document.get("versions", {}).values(), *materials])
            item.setHidden(not all(word in words.casefold() for word in text.casefold().split()))
        found = [item for item in items if not item.isHidden()]
        self.confirm.setEnabled(bool(found))
        if found:
            self.list.setCurrentItem(found[0])

    def _describe(self, item: QListWidgetItem) -> None:
        document = self._documents[item.data(_NAME)]
        self.title.setText(document["name"])
        self.about.setText(document["about"])
        self.python.setPlainText(python_script.python_for(document, examples.paths()[item.data(_NAME)].parent))
