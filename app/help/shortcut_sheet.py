"""A window that shows every shortcut at once."""

import math
from collections.abc import Iterator, Mapping, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QBoxLayout, QDialog, QLabel, QMainWindow, QScrollArea

from app.help.shortcuts import Shortcut, by_group
from app.ui import widgets

Group = tuple[str, Sequence[Shortcut]]

_COLUMN_LINES = 22


class ShortcutSheet(QDialog):
    def __init__(self, window: QMainWindow) -> None:
        super().__init__(window)
        self.setWindowTitle("Shortcuts")
        columns = [
            widgets.column(*(line for title, group in column for line in _lines(title, group)), 1, spacing=4)
            for column in _packed(by_group(window, QKeySequence.SequenceFormat.NativeText))
        ]
        sheet = widgets.container(widgets.row(*columns, margin=20, spacing=32))
        area = QScrollArea(widgetResizable=True)
        area.setWidget(sheet)
        area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setLayout(widgets.column(area))
        self.resize(sheet.sizeHint().boundedTo(self.screen().availableSize() * 0.94))


def _packed(groups: Mapping[str, Sequence[Shortcut]]) -> list[list[Group]]:
    """Each group goes in the first column that has room for it. One too long for any is shared among several."""
    columns: list[list[Group]] = []
    for title, whole in groups.items():
        length = math.ceil(len(whole) / math.ceil(len(whole) / (_COLUMN_LINES - 1)))
        for part in (whole[at : at + length] for at in range(0, len(whole), length)):
            roomy = (each for each in columns if sum(1 + len(it) for _, it in each) + len(part) < _COLUMN_LINES)
            if (column := next(roomy, None)) is None:
                columns.append(column := [])
            column.append((title, part))
    return columns


def _lines(title: str, group: Sequence[Shortcut]) -> Iterator[QLabel | QBoxLayout]:
    yield widgets.label(title.upper(), "heading")
    for name, keys in group:
        line = widgets.row(widgets.label(name), 1, *(widgets.label(key, "key") for key in keys), spacing=4)
        line.insertSpacing(1, 12)
        yield line
