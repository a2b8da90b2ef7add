"""Draws over the view, in its own coordinates: the mode, a slow task, and an overlay's legend."""

import math
from time import perf_counter

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter

from app.ui import theme
from editor.frame import ComparisonStatus, Status, Task
from scenes.output.sides import described
from scenes.picture.overlays import RAMP
from sim.model.version import Overlay

_GAP = 20


def draw_build_notice(painter: QPainter, view: QRectF) -> None:
    _draw_label(
        painter, QPointF(view.center().x(), _GAP), "Build: nothing moves until you press Space", "accent", view.width()
    )


def draw_recording_notice(painter: QPainter, view: QRectF) -> None:
    text = "Recording: what you do goes to the trigger. Esc ends it"
    _draw_label(painter, QPointF(view.center().x(), _GAP), text, "bad", view.width())


def draw_side(painter: QPainter, pane: QRectF, side: str, comparison: ComparisonStatus, status: Status) -> None:
    """Names one world of an A/B by what differs in it."""
    text = _side_name(side, comparison, status)
    _draw_label(painter, QPointF(pane.center().x(), 3 * _GAP), text, theme.SIDES[side], pane.width())


def draw_sides(painter: QPainter, view: QRectF, comparison: ComparisonStatus, status: Status) -> None:
    text = "   against   ".join(_side_name(side, comparison, status) for side in "AB")
    _draw_label(painter, QPointF(view.center().x(), 3 * _GAP), text, "text", view.width())


def _side_name(side: str, comparison: ComparisonStatus, status: Status) -> str:
    settings = status.settings if side == "A" else comparison.settings
    return f"{side}: {', '.join(described(settings, list(comparison.changes)))}"


def draw_wipe(painter: QPainter, view: QRectF, x: float) -> None:
    painter.fillRect(QRectF(x - 1, view.top(), 2, view.height()), theme.world_color("text"))
    painter.fillRect(QRectF(x - 4, view.center().y() - 18, 8, 36), theme.world_color("text"))


def draw_note(painter: QPainter, at: QPointF, text: str) -> None:
    """Beside a point, on whichever side has room."""
    half = painter.fontMetrics().horizontalAdvance(text) / 2 + 24
    x = at.x() + half if at.x() + 2 * half < painter.window().width() else at.x() - half
    _draw_label(painter, QPointF(x, max(at.y() - 36, 2)), text, "text", math.inf)


def draw_task(painter: QPainter, view: QRectF, task: Task) -> None:
    text = f"{task.label}…" + ("  Esc stops" if task.can_cancel else "")
    plate = _draw_label(painter, QPointF(view.center().x(), _GAP), text, "text", view.width(), extra_height=8)
    track = QRectF(plate.left() + 10, plate.bottom() - 10, plate.width() - 20, 3)
    start, share = (perf_counter() / 1.5 % 1 * 1.3 - 0.3, 0.3) if task.fraction is None else (0.0, task.fraction)
    bar = QRectF(track.left() + start * track.width(), track.top(), share * track.width(), track.height())
    painter.fillRect(track, theme.world_color("line"))
    painter.fillRect(bar.intersected(track), theme.world_color("accent"))


def draw_caption(painter: QPainter, view: QRectF, text: str) -> None:
    _draw_label(painter, QPointF(view.center().x(), view.bottom() - 28 - _GAP), text, "text", view.width())


def draw_legend(painter: QPainter, view: QRectF, overlay: Overlay) -> None:
    if overlay.scale is None:
        draw_caption(painter, view, overlay.about)
        return
    text = f"{overlay.about}: {overlay.scale[0]:g} to {overlay.scale[1]:g} {overlay.unit}".rstrip()
    plate = _draw_label(
        painter, QPointF(view.center().x(), view.bottom() - 38 - _GAP), text, "text", view.width(), extra_height=10
    )
    bar = QRectF(plate.left() + 10, plate.bottom() - 13, plate.width() - 20, 6)
    ramp = QLinearGradient(bar.topLeft(), bar.topRight())
    for nth, color in enumerate(RAMP):
        ramp.setColorAt(nth / (len(RAMP) - 1), QColor(*color))
    painter.fillRect(bar, ramp)


def _draw_label(
    painter: QPainter, top_centre: QPointF, text: str, color: str, room: float, extra_height: int = 0
) -> QRectF:
    metrics = painter.fontMetrics()
    text = metrics.elidedText(text, Qt.TextElideMode.ElideMiddle, int(min(room, 2_000)) - 2 * _GAP)
    width = metrics.horizontalAdvance(text) + 24
    plate = QRectF(top_centre.x() - width / 2, top_centre.y(), width, metrics.height() + 12 + extra_height)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(theme.world_color("well", 215))
    painter.drawRoundedRect(plate, 7, 7)
    painter.setPen(theme.world_color(color))
    painter.drawText(plate.adjusted(0, 0, 0, -extra_height), Qt.AlignmentFlag.AlignCenter, text)
    return plate
