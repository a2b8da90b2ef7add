"""Lists every key of the window's actions, and what the mouse does in the view."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu


class Shortcut(NamedTuple):
    name: str
    keys: tuple[str, ...]  # each of which does it


GESTURES = (
    Shortcut("Use the tool", ("Left button",)),
    Shortcut("Erase", ("Right button",)),
    Shortcut("Pan the view", ("Middle button",)),
    Shortcut("Resize the brush", ("Wheel",)),
    Shortcut("Zoom at the pointer", ("Ctrl+Wheel",)),
    Shortcut("Nudge, or walk", ("Arrows",)),
    Shortcut("Close a polygon", ("Enter",)),
)
"""What the viewport handles itself, with no action. A test does each of them."""

_MOST_KEYS = 2


def by_group(window: QMainWindow, notation: QKeySequence.SequenceFormat) -> dict[str, list[Shortcut]]:
    """The view's, with any action that is in no menu, and then each menu's."""
    menus = {each.text().replace("&", ""): list(_actions_under(each)) for each in window.menuBar().actions()}
    listed = {action for actions in menus.values() for action in actions}
    loose = [action for action in window.actions() if action not in listed]
    groups = {"In the view": [*GESTURES, *_shortcuts(loose, notation)]}
    groups |= {title: _shortcuts(actions, notation) for title, actions in menus.items()}
    return {title: shortcuts for title, shortcuts in groups.items() if shortcuts}


def _actions_under(action: QAction) -> Iterator[QAction]:
    yield action
    if isinstance(menu := action.menu(), QMenu):
        for inner in menu.actions():
            yield from _actions_under(inner)


def _shortcuts(actions: Iterable[QAction], notation: QKeySequence.SequenceFormat) -> list[Shortcut]:
    """Actions of one name, such as those on the digits, are given as a range."""
    keys: dict[str, list[list[str]]] = {}
    for action in actions:
        if action.shortcuts():
            keys.setdefault(action.objectName(), []).append([key.toString(notation) for key in action.shortcuts()])
    return [
        Shortcut(name, (f"{each[0][0]} to {each[-1][0]}",) if each[1:] else tuple(each[0][:_MOST_KEYS]))
        for name, each in keys.items()
    ]
