"""Draws the marks that keep their size at any zoom: labels, flags, handles and arrowheads."""

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from app.ui import theme
from editor.marks import FlagMark, HandleMark, LabelMark
from editor.model.object_selection import FLAG_PIXELS

_LONGEST_LABEL = 40
_BARB_PIXELS, _BARB_DEGREES = 8, 25


def draw(painter: QPainter, at: QPointF, mark: LabelMark | FlagMark | HandleMark) -> None:
    if isinstance(mark, HandleMark):
        painter.setPen(QPen(QColor(0, 0, 0, 200), 1))
        painter.setBrush(theme.world_color("accent" if mark.round else "text"))
        (painter.drawEllipse if mark.round else painter.drawRect)(QRectF(-4, -4, 8, 8).translated(at))
    elif isinstance(mark, FlagMark):
        painter.fillRect(QRectF(-0.5, -FLAG_PIXELS, 1.5, FLAG_PIXELS).translated(at), theme.world_color("text"))
        painter.fillRect(QRectF(1, -FLAG_PIXELS, 8, 6).translated(at), theme.world_color(mark.color))
        _draw_label(painter, at + QPointF(11, -1), mark.text, "text", at.x() - 3)
    else:
        above = QPointF(0, 2 + mark.row * (painter.fontMetrics().height() + 1))
        _draw_label(painter, at - above, mark.text, mark.color, at.x())


def add_arrowhead(path: QPainterPath) -> None:
    tip = path.currentPosition()
    back = QLineF(tip, path.pointAtPercent(0)).angle()
    for side in (-1, 1):
        path.moveTo(tip)
        path.lineTo(tip + QLineF.fromPolar(_BARB_PIXELS, back + side * _BARB_DEGREES).p2())


def _draw_label(painter: QPainter, bottom_left: QPointF, text: str, color: str, other_end: float) -> None:
    """One that the pane's right edge would cut ends at `other_end` instead, if that is in view."""
    if text := text[:_LONGEST_LABEL]:
        metrics = painter.fontMetrics()
        plate = QRectF(0, -metrics.height(), metrics.horizontalAdvance(text) + 8, metrics.height()).translated(
            bottom_left
        )
        if painter.hasClipping() and other_end <= painter.clipBoundingRect().right() < plate.right():
            plate.moveRight(other_end)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme.world_color("well", 170))
        painter.drawRoundedRect(plate, 4, 4)
        painter.setPen(theme.world_color(color).lighter(115))
        painter.drawText(plate, Qt.AlignmentFlag.AlignCenter, text)
