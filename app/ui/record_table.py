"""A read-only table that is refilled several times a second."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, QSize, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QHeaderView, QTreeView

_Index = QModelIndex | QPersistentModelIndex
_MOST_ROWS_SHOWN = 8
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class RecordModel(QAbstractTableModel):
    """Records are turned into text only as they come into view."""

    def __init__(
        self, headings: Sequence[str], texts: Callable[[Any], Sequence[str]], icon: Callable[[Any], QIcon]
    ) -> None:
        super().__init__()
        self.records: Sequence[Any] = ()
        self._headings, self._texts, self._icon = headings, texts, icon

    def rowCount(self, parent: _Index = QModelIndex()) -> int:  # noqa: B008 (Qt's own signature)
        return 0 if parent.isValid() else len(self.records)

    def columnCount(self, parent: _Index = QModelIndex()) -> int:  # noqa: B008
        return len(self._headings)

    def data(self, index: _Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role == Qt.ItemDataRole.DisplayRole:
            return self._texts(self.records[index.row()])[index.column()]
        if index.column():
            return _RIGHT if role == Qt.ItemDataRole.TextAlignmentRole else None
        return self._icon(self.records[index.row()]) if role == Qt.ItemDataRole.DecorationRole else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role == Qt.ItemDataRole.TextAlignmentRole and section:
            return _RIGHT
        return self._headings[section] if role == Qt.ItemDataRole.DisplayRole else None


class RecordTable(QTreeView):
    """As tall as its rows, up to a few, and hidden when it has none."""

    def __init__(self, rows: RecordModel, number_width: int) -> None:
        super().__init__(rootIsDecorated=False, uniformRowHeights=True)
        self.rows = rows
        self.setModel(rows)
        self.setIconSize(QSize(12, 12))
        self.setSelectionMode(QTreeView.SelectionMode.NoSelection)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.header().setStretchLastSection(False)
        self.header().setDefaultSectionSize(number_width)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.hide()

    def refill(self, records: Sequence[Any]) -> None:
        if len(records) != len(self.rows.records):
            self.rows.beginResetModel()
            self.rows.records = records
            self.rows.endResetModel()
            self.setVisible(bool(records))
            shown = min(len(records), _MOST_ROWS_SHOWN)
            self.setFixedHeight(self.header().sizeHint().height() + shown * max(self.sizeHintForRow(0), 0) + 2)
        elif records != self.rows.records:
            self.rows.records = records
            self.viewport().update()
