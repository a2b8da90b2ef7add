"""The timeline under the view: drag along it to go to any tick, and drag its marks to move edits."""

import math
from functools import partial

from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QContextMenuEvent, QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QMenu, QToolTip, QWidget

from app.bridge.worker_bridge import WorkerBridge
from app.ui import prompts, theme, widgets
from editor.frame import Status
from editor.model.gestures import LogEntry
from editor.model.object_marks import TRIGGER_COLOR
from editor.requests import timeline_requests
from scenes.model.checks import Check
from sim.base.limits import MAX_TICK

_INSET = 14
_MARKS_Y, _TRACK_Y = 9, 24
_GRAB = 6
_SHORTEST_SPAN = 600
_MOST_LISTED = 8


class Scrubber(QWidget):
    def __init__(self, bridge: WorkerBridge) -> None:
        super().__init__()
        self._bridge = bridge
        self._span = _SHORTEST_SPAN
        self._held: tuple[LogEntry | None, int, int] | None = None  # what is dragged, from which tick, and to which
        self._drawn: object = None
        self.setFixedHeight(48)
        self.setMouseTracking(True)
        bridge.refresh_due.connect(self._refresh)

    def x_of(self, tick: int) -> float:
        return _INSET + tick / self._span * (self.width() - 2 * _INSET)

    def _tick_at(self, x: float) -> int:
        return min(max(round((x - _INSET) / (self.width() - 2 * _INSET) * self._span), 0), self._span, MAX_TICK)

    def _refresh(self) -> None:
        """The scale holds still under a drag, and otherwise grows in round steps."""
        if (status := self._bridge.status) and status is not self._drawn:
            self._drawn = status
            ends = [each.last_tick for each in status.entries] + [check.tick for check in status.checks]
            ends.append(status.furthest_tick)
            if not self._held:
                self._span = _SHORTEST_SPAN << max(math.ceil(math.log2((max(ends) + 1) / _SHORTEST_SPAN)), 0)
            self.update()

    def _entries_at(self, at: QPointF) -> list[LogEntry]:
        entries = self._bridge.status.entries if self._bridge.status and abs(at.y() - _MARKS_Y) <= _GRAB + 2 else ()
        near = [each for each in entries if self.x_of(each.tick) - _GRAB <= at.x() <= self.x_of(each.last_tick) + _GRAB]
        return sorted(near, key=lambda each: abs(self.x_of(each.tick) - at.x()))[:_MOST_LISTED]

    def _checks_at(self, at: QPointF) -> list[Check]:
        checks = self._bridge.status.checks if self._bridge.status else ()
        return [check for check in checks if abs(self.x_of(check.tick) - at.x()) <= _GRAB][:_MOST_LISTED]

    def _firings_at(self, at: QPointF) -> list[str]:
        firings = self._bridge.status.firings if self._bridge.status else ()
        near = [(tick, name) for tick, name in firings if abs(self.x_of(tick) - at.x()) <= _GRAB]
        return [f"“{name}” fires at tick {tick:,}." for tick, name in sorted(near)[:_MOST_LISTED]]

    def _ask_where(self, entry: LogEntry) -> None:
        def move(tick: int) -> None:
            self._bridge.send(timeline_requests.move_entry, entry, tick)

        prompts.ask_number(self, "Move an edit", "To tick", entry.tick, range(MAX_TICK), move)

    # Events

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            tick = self._tick_at(event.position().x())
            self._held = next(iter(self._entries_at(event.position())), None), tick, tick
            self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._held:
            entry, origin, _ = self._held
            self._held = entry, origin, self._tick_at(event.position().x())
            if entry is None:
                self._bridge.seek(self._held[2])
            self.update()
        else:
            on_mark = self._entries_at(event.position())
            self.setCursor(Qt.CursorShape.SizeHorCursor if on_mark else Qt.CursorShape.PointingHandCursor)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        held, self._held = self._held, None
        if held and (entry := held[0]):
            if abs(self.x_of(held[2]) - self.x_of(held[1])) < _GRAB / 2:
                self._bridge.seek(entry.tick)
            else:
                self._bridge.send(timeline_requests.move_entry, entry, max(entry.tick + held[2] - held[1], 0))
        self.update()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu, send = QMenu(self), self._bridge.send
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for entry in self._entries_at(QPointF(event.pos().x(), _MARKS_Y)):
            name = widgets.escape_mnemonics(f"“{entry.label}” at {entry.tick:,}")
            menu.addAction(widgets.action(menu, f"Move {name}…", partial(self._ask_where, entry)))
            menu.addAction(widgets.action(menu, f"Delete {name}", partial(send, timeline_requests.delete_entry, entry)))
        if menu.actions():
            menu.popup(event.globalPos())
        else:
            menu.close()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            at = QPointF(event.pos())
            edits = (
                f"{each.label}, at tick {each.tick:,}. Drag to move; right-click to delete."
                for each in self._entries_at(at)
            )
            QToolTip.showText(
                event.globalPos(),
                widgets.tooltip(
                    f"Tick {self._tick_at(at.x()):,}", *edits, *self._firings_at(at), *map(str, self._checks_at(at))
                ),
            )
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        if status := self._bridge.status:
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                self._draw_ruler(painter, status)
                self._draw_marks(painter, status)
                x = self.x_of(self._held[2] if self._held and self._held[0] is None else status.tick)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(theme.color("text"))
                painter.drawRoundedRect(QRectF(x - 2, _TRACK_Y - 8, 4, 16), 2, 2)

    def _draw_ruler(self, painter: QPainter, status: Status) -> None:
        for end, color in ((self._span, "card"), (status.furthest_tick, "line"), (status.tick, "faint")):
            painter.setPen(QPen(theme.color(color), 5, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap))
            painter.drawLine(QLineF(self.x_of(0), _TRACK_Y, self.x_of(min(end, self._span)), _TRACK_Y))
        font = painter.font()
        font.setPointSize(7)
        painter.setFont(font)
        painter.setPen(theme.color("faint"))
        for tick in range(0, self._span, self._span // (10 if self.width() > 600 else 5)):
            painter.drawText(
                QRectF(self.x_of(tick) - 40, _TRACK_Y + 8, 80, 14), Qt.AlignmentFlag.AlignCenter, f"{tick:,}"
            )

    def _draw_marks(self, painter: QPainter, status: Status) -> None:
        for entry in status.entries:
            shift = self._held[2] - self._held[1] if self._held and self._held[0] == entry else 0
            color = theme.color("accent", 255 if entry.tick <= status.tick else 130)
            painter.setPen(QPen(color, 7, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap))
            painter.drawLine(
                QLineF(self.x_of(entry.tick + shift), _MARKS_Y, self.x_of(entry.last_tick + shift) + 0.1, _MARKS_Y)
            )
        painter.setPen(QPen(theme.color(TRIGGER_COLOR), 2))
        for x in {round(self.x_of(tick)) for tick, _ in status.firings}:
            painter.drawLine(QLineF(x, _TRACK_Y - 10, x, _TRACK_Y + 3))
        verdicts = {id(outcome.check): "good" if outcome.passed else "bad" for outcome in status.outcomes}
        painter.setPen(QPen(theme.color("panel"), 1))
        for check in sorted(status.checks, key=lambda check: verdicts.get(id(check)) == "bad"):
            painter.setBrush(theme.color(verdicts.get(id(check), "cool")))
            at = QPointF(self.x_of(check.tick), _TRACK_Y)
            painter.drawPolygon([at + QPointF(*corner) for corner in ((0, -7), (6, 0), (0, 7), (-6, 0))])
