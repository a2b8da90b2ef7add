"""The list beside a page of the manual: its contents, or what a search has found."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QSize, Qt, QUrl, Signal
from PySide6.QtGui import QFont, QPainter
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QStyledItemDelegate

from app.help import pages
from app.help.search import excerpt
from app.ui import theme, widgets

_URL, _RESULT = Qt.ItemDataRole.UserRole, Qt.ItemDataRole.UserRole + 1
_NOTE_HEIGHT, _RESULT_LINES, _PADDING = 30, 4, 6


class Sidebar(QListWidget):
    chosen = Signal(QUrl)

    def __init__(self) -> None:
        super().__init__()
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setItemDelegate(_ResultDelegate(self))
        self.itemClicked.connect(self.choose_current)

    def show_contents(self, entries: Sequence[pages.Entry]) -> None:
        self.clear()
        for group, members in groupby(entries, lambda entry: entry.group):
            if group:
                self._add_note(group.upper(), "heading")
            for entry in members:
                QListWidgetItem(entry.title, self).setData(_URL, entry.url)

    def show_results(self, sections: Sequence[pages.Section], words: Sequence[str]) -> None:
        self.clear()
        for section in sections:
            item = QListWidgetItem(self)
            item.setData(_URL, section.url)
            item.setData(_RESULT, [section.page, section.heading, excerpt(section.text, words)])
            item.setData(Qt.ItemDataRole.AccessibleTextRole, section.heading)
            item.setSizeHint(QSize(0, _RESULT_LINES * self.fontMetrics().height() + 2 * _PADDING))
        if sections:
            self.setCurrentRow(0)
        else:
            self._add_note("No page has all of those words.", "muted")

    def mark(self, url: QUrl) -> None:
        """Selects the page's line in the contents."""
        listed = [pages.page_of(self.item(row).data(_URL) or QUrl()) for row in range(self.count())]
        page = pages.page_of(url)
        self.setCurrentRow(listed.index(page) if page and page in listed else -1)

    def choose_current(self) -> None:
        if (item := self.currentItem()) and (url := item.data(_URL)):
            self.chosen.emit(url)

    def _add_note(self, text: str, role: str) -> None:
        item = QListWidgetItem(self)
        item.setSizeHint(QSize(0, _NOTE_HEIGHT))
        item.setFlags(Qt.ItemFlag.NoItemFlags)
        self.setItemWidget(item, widgets.label(text, role))


class _ResultDelegate(QStyledItemDelegate):
    """Draws a result as its page, its heading and two lines of its text."""

    def paint(self, painter: QPainter, option: Any, index: QModelIndex | QPersistentModelIndex) -> None:
        super().paint(painter, option, index)
        if result := index.data(_RESULT):
            page, heading, text = result
            area = option.rect.adjusted(_PADDING, _PADDING, -_PADDING, -_PADDING)
            painter.save()
            for line, shade, is_bold in ((page, "faint", False), (heading, "text", True), (text, "muted", False)):
                font = QFont(option.font)
                font.setBold(is_bold)
                painter.setFont(font)
                painter.setPen(theme.color(shade))
                if line is not text:
                    line = painter.fontMetrics().elidedText(line, Qt.TextElideMode.ElideRight, area.width())
                painter.drawText(area, Qt.TextFlag.TextWordWrap, line)
                area.setTop(area.top() + option.fontMetrics.height())
            painter.restore()
