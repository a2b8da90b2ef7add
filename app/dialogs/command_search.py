"""A box that finds any command by a few letters of its name, and runs it."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QIcon, QKeyEvent, QKeySequence, QTextDocumentFragment
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QHeaderView,
    QLineEdit,
    QMenu,
    QMenuBar,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from app.ui import theme, widgets

_MOVING_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


class Command(NamedTuple):
    name: str
    place: str  # such as its menu
    run: Callable[[], Any]
    icon: QIcon | None = None
    keys: str = ""
    about: str = ""


def menu_commands(menu: QMenu | QMenuBar, place: str = "") -> Iterator[Command]:
    """Those that can be run now."""
    for action in menu.actions():
        name = action.text().replace("&&", "\0").replace("&", "").replace("\0", "&")
        if isinstance(inner := action.menu(), QMenu):
            inner.aboutToShow.emit()  # some menus list their entries only then
            yield from menu_commands(inner, f"{place} > {name}" if place else name)
        elif name and action.isEnabled() and action.isVisible():
            keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
            about = QTextDocumentFragment.fromHtml(action.toolTip()).toPlainText()
            yield Command(name, place, action.trigger, action.icon(), keys, about)


class CommandSearch(QDialog):
    def __init__(self, window: QWidget, commands: Sequence[Command]) -> None:
        super().__init__(window)
        self.setWindowTitle("Find a command")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.found: list[Command] = []
        self._commands = commands
        self.search = QLineEdit(placeholderText="A command, tool, material, overlay or dock")
        self.list = QTreeWidget(columnCount=3)
        self.list.setHeaderHidden(True)
        self.list.setRootIsDecorated(False)
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.header().setStretchLastSection(False)
        self.list.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.list.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.setLayout(widgets.column(self.search, self.list, margin=8))
        self.resize(520, 380)
        self.move(window.mapToGlobal(QPoint((window.width() - self.width()) // 2, 90)))
        self.search.textChanged.connect(self._list)
        self.search.returnPressed.connect(self._run)
        self.search.installEventFilter(self)
        self.list.itemClicked.connect(self._run)
        self._list()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        moves = isinstance(event, QKeyEvent) and event.key() in _MOVING_KEYS
        return moves and QApplication.sendEvent(self.list, event)

    def _list(self) -> None:
        words = self.search.text().casefold().split()
        matching = (each for each in self._commands if _has_all(f"{each.name} {each.place} {each.about}", words))
        self.found = sorted(matching, key=partial(_rank, words))
        self.list.clear()
        for command in self.found:
            item = QTreeWidgetItem(self.list, [command.name, command.place, command.keys])
            item.setIcon(0, command.icon or QIcon())
            for column in (1, 2):
                item.setForeground(column, theme.color("muted"))
        self.list.setCurrentIndex(self.list.model().index(0, 0))

    def _run(self) -> None:
        if (row := self.list.currentIndex().row()) >= 0:
            self.accept()
            self.found[row].run()


def _has_all(text: str, words: Sequence[str]) -> bool:
    return all(word in text.casefold() for word in words)


def _rank(words: Sequence[str], command: Command) -> list[bool]:
    """Its whole name comes first, then its start, then any part of it, and last what is said about it."""
    name, typed = command.name.casefold().removesuffix("…"), " ".join(words)
    fits = name == typed, name.startswith(typed), _has_all(name, words), _has_all(name + command.place, words)
    return [not fit for fit in fits]
