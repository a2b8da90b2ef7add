"""The list of a scene's objects, by kind. Each kind can be folded, hidden and locked."""

import math
from itertools import groupby
from operator import attrgetter
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, QSize, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication, QHeaderView, QTreeView

from app.ui import theme
from app.ui.swatches import swatch
from editor.model.object_marks import color_of
from editor.tools.context import ToolContext
from scenes.objects.listing import Kind, ObjectId, SceneObject, box_of, middle
from sim.edits.bodies import AddBody
from sim.edits.fixtures import Emitter, Marker
from sim.edits.joints import AddJoint
from sim.engine.triggers import Trigger

NAME, DETAIL, EYE, LOCK = range(4)

_Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_FEWEST_ROWS_SHOWN, _MOST_ROWS_SHOWN = 6, 60
_KINDS: dict[Kind, tuple[str, str]] = {  # bodies come last, because a run makes more
    "marker": ("Markers", "mdi6.flag-variant"),
    "trigger": ("Triggers", "mdi6.lightning-bolt"),
    "emitter": ("Emitters", "mdi6.water-pump"),
    "drain": ("Drains", "mdi6.water-off-outline"),
    "charge": ("Charges", "mdi6.bomb"),
    "joint": ("Joints", "mdi6.link-variant"),
    "body": ("Bodies", "mdi6.cube-outline"),
}


class _Rows(QAbstractTableModel):
    """A heading for each kind, and then its objects, which are described only as they come into view."""

    def __init__(self, context: ToolContext) -> None:
        super().__init__()
        self.rows: list[Kind | ObjectId] = []
        self.counts: dict[Kind, int] = {}
        self.folded: set[Kind] = set()
        self._context = context

    def rowCount(self, parent: _Index = QModelIndex()) -> int:  # noqa: B008 (Qt's own signature)
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: _Index = QModelIndex()) -> int:  # noqa: B008
        return 4

    def data(self, index: _Index, role: int = _Role.DisplayRole) -> Any:
        row, column = self.rows[index.row()], index.column()
        if role == _Role.TextAlignmentRole:
            return (
                Qt.AlignmentFlag.AlignRight if column else Qt.AlignmentFlag.AlignLeft
            ) | Qt.AlignmentFlag.AlignVCenter
        if role == _Role.ForegroundRole:
            return theme.color("text" if isinstance(row, ObjectId) and column == NAME else "muted")
        if not isinstance(row, ObjectId):
            return self._heading(row, column, role)
        if role == _Role.BackgroundRole:
            return theme.color("chosen") if row in self._context.picks.ids else None
        if (
            role in (_Role.DisplayRole, _Role.DecorationRole)
            and column < EYE
            and (found := self._context.objects.get(row))
        ):
            if role == _Role.DisplayRole:
                return self._detail(found) if column else found.name
            return None if column else self._icon(found)
        return None

    def _heading(self, kind: Kind, column: int, role: int) -> Any:
        hidden, locked = kind in self._context.picks.hidden, kind in self._context.picks.locked
        if role == _Role.DecorationRole and column != DETAIL:
            name, on = {
                NAME: ("chevron-right" if kind in self.folded else "chevron-down", False),
                EYE: ("eye-off-outline" if hidden else "eye-outline", hidden),
                LOCK: ("lock" if locked else "lock-open-variant-outline", locked),
            }[column]
            return theme.icon(f"mdi6.{name}", "accent" if on else "muted")
        answers: dict[int, tuple[Any, ...]] = {
            _Role.DisplayRole: (_KINDS[kind][0], f"{self.counts[kind]:,}", None, None),
            _Role.ToolTipRole: (None, None, "Show" if hidden else "Hide", "Unlock" if locked else "Lock"),
            _Role.BackgroundRole: (theme.color("card"),) * 4,
        }
        return answers[role][column] if role in answers else None

    def _icon(self, found: SceneObject) -> QIcon:
        materials = self._context.materials
        if isinstance(found.edit, AddBody | Emitter) and found.edit.material in materials:
            return swatch(materials[found.edit.material])
        return theme.icon(_KINDS[found.id.kind][1], color_of(found.edit, materials))

    def _detail(self, found: SceneObject) -> str:
        match found.edit:
            case AddJoint(kind=kind) | Marker(type=kind) if kind:
                return kind
            case Trigger(name=name):
                return f"fired {count}×" if (count := self._context.objects.counts.get(name.casefold())) else "waiting"
        return "{}, {}".format(*map(math.floor, middle(box_of([found]))))


class Outliner(QTreeView):
    """A click selects, Ctrl adds or removes, and Shift takes a range."""

    def __init__(self, context: ToolContext) -> None:
        super().__init__(rootIsDecorated=False, uniformRowHeights=True, headerHidden=True)
        self.rows, self._context, self._chosen = _Rows(context), context, list[ObjectId]()
        self._listed: object = None
        self.setModel(self.rows)
        self.setIconSize(QSize(14, 14))
        self.setSelectionMode(QTreeView.SelectionMode.NoSelection)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        header = self.header()
        header.setStretchLastSection(False)
        header.setMinimumSectionSize(0)
        header.setSectionResizeMode(NAME, QHeaderView.ResizeMode.Stretch)
        for column, width in ((DETAIL, 88), (EYE, 22), (LOCK, 22)):
            header.resizeSection(column, width)
        self.clicked.connect(self._take_click)
        self.hide()

    def refill(self) -> None:
        model = self.rows
        if (listed := (self._context.objects.ids, {*model.folded})) != self._listed:
            self._listed = listed
            self._group(listed[0])
        if self._chosen != (chosen := self._context.picks.ids) and chosen and chosen[-1] in model.rows:
            self.scrollTo(model.index(model.rows.index(chosen[-1]), NAME))
        self._chosen = chosen
        self.viewport().update()

    def _group(self, ids: list[ObjectId]) -> None:
        by_kind = {kind: list(alike) for kind, alike in groupby(ids, key=attrgetter("kind"))}
        rows, model, scrolled = list[Kind | ObjectId](), self.rows, self.verticalScrollBar().value()
        for kind in filter(by_kind.__contains__, _KINDS):
            rows += [kind, *(() if kind in model.folded else by_kind[kind])]
        model.counts = {kind: len(alike) for kind, alike in by_kind.items()}
        if rows != model.rows:
            model.beginResetModel()
            model.rows = rows
            model.endResetModel()
            self.setVisible(bool(rows))
            self.setMinimumHeight(min(len(rows), _FEWEST_ROWS_SHOWN) * max(self.sizeHintForRow(0), 0) + 2)
            self.setMaximumHeight(min(len(rows), _MOST_ROWS_SHOWN) * max(self.sizeHintForRow(0), 0) + 2)
            self.doItemsLayout()
            self.verticalScrollBar().setValue(scrolled)

    def _take_click(self, index: QModelIndex) -> None:
        context, rows, keys = self._context, self.rows.rows, QApplication.keyboardModifiers()
        row, ids = rows[index.row()], context.picks.ids
        if not isinstance(row, ObjectId):
            kinds = {EYE: context.picks.hidden, LOCK: context.picks.locked}.get(index.column(), self.rows.folded)
            kinds ^= {row}
            context.notice_hidden()
        elif keys & Qt.KeyboardModifier.ShiftModifier and ids and ids[0] in rows:
            first, last = sorted((rows.index(ids[0]), index.row()))
            context.select_objects(
                [*dict.fromkeys([ids[0], *(each for each in rows[first : last + 1] if isinstance(each, ObjectId))])]
            )
        elif keys & Qt.KeyboardModifier.ControlModifier:
            context.select_objects([each for each in ids if each != row] if row in ids else [*ids, row])
        else:
            context.select_objects([] if ids == [row] else [row])
        self.refill()
