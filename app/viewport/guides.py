"""Draws over the world, in its coordinates: edges, marks, outlines and previews."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPainterPathStroker, QPen, QTransform

from app.ui import theme, widgets
from app.viewport import badges, hud
from app.viewport.selection_edge import draw_selection
from editor.frame import Status
from editor.marks import (
    FlagMark,
    HandleMark,
    ImageMark,
    LabelMark,
    LineMark,
    Mark,
    RingMark,
    SelectionMark,
    SpriteMark,
    TextMark,
)
from editor.tools.bodies import SECONDS_OF_THROW
from sim.base.units import Region
from sim.edits import shapes
from sim.edits.bodies import AddBody
from sim.edits.edit import Edit
from sim.edits.painting import Ellipse, Rect, Stroke
from sim.model.materials import MaterialTable

_SMALLEST_RULED_CELL = 12
_SMALLEST_STEPPED_CELL = 2.5  # pixels; below it, an outline that follows cell edges is only a rough circle


class GuidePainter:
    def __init__(self, painter: QPainter, to_view: QTransform) -> None:
        self._painter, self._to_view = painter, to_view

    def world(self, status: Status) -> None:
        """A solid line is a closed edge, and a dashed one is open."""
        box, edges = self._to_view.mapRect(QRectF(0, 0, *status.size)).adjusted(-1, -1, 0, 0), status.settings.edges
        corners = (box.topLeft(), box.topRight(), box.bottomRight(), box.bottomLeft(), box.topLeft())
        for nth, edge in enumerate((edges.top, edges.right, edges.bottom, edges.left)):
            self._painter.setPen(
                _pen(theme.world_color("accent" if status.building else "line"), dashed=edge == "open")
            )
            self._painter.drawLine(QLineF(corners[nth], corners[nth + 1]))

    def grid(self, cells: Region) -> None:
        """Every eighth line is stronger."""
        if self._to_view.m11() * self._painter.device().devicePixelRatioF() >= _SMALLEST_RULED_CELL:
            lines = [(x, QLineF(x, cells.y, x, cells.bottom)) for x in range(cells.x + 1, cells.right)]
            lines += [(y, QLineF(cells.x, y, cells.right, y)) for y in range(cells.y + 1, cells.bottom)]
            for strong, alpha in ((False, 22), (True, 55)):
                self._painter.setPen(_pen(QColor(160, 170, 200, alpha)))
                self._painter.drawLines([self._to_view.map(line) for at, line in lines if (at % 8 == 0) == strong])

    def previews(self, edits: Iterable[Edit], materials: MaterialTable) -> None:
        """Stands in for edits that the worker has not reached yet.

        Strokes are drawn in runs, since after each drawing call this thread may have to wait for the GIL.
        """
        for pen, run in groupby(edits, _pen_of):
            if pen and pen[0] in materials:
                color, width = theme.world_color(materials[pen[0]].color), 2 * pen[1] * self._to_view.m11()
                self._painter.setPen(QPen(color, width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap))
                self._painter.drawLines([self._track(edit) for edit in run if isinstance(edit, Stroke)])
            else:
                self.outlines(run)

    def outlines(self, things: Iterable[Edit | Mark]) -> None:
        """Each line has a dark edge, so that it shows on any material."""
        painter = self._painter
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for thing in things:
            if isinstance(thing, TextMark):
                hud.draw_note(painter, self._to_view.map(QPointF(*thing.at)), thing.text)
            elif isinstance(thing, LabelMark | FlagMark | HandleMark):
                badges.draw(painter, self._to_view.map(QPointF(*thing.at)), thing)
            elif isinstance(thing, ImageMark):
                painter.drawImage(self._to_view.mapRect(QRectF(*thing.region)), widgets.image_of(thing.rgba))
            elif isinstance(thing, SelectionMark):
                draw_selection(painter, self._to_view, thing)
            elif isinstance(thing, SpriteMark):
                self._stick(thing)
            else:
                path = self._to_view.map(self._outline(thing)).translated(0.5, 0.5)
                color = theme.world_color(thing.color if isinstance(thing, LineMark | RingMark) else "#ffffff", 235)
                if isinstance(thing, LineMark) and thing.filled:
                    painter.fillPath(path, theme.world_color(thing.color, 36))
                if isinstance(thing, LineMark) and thing.arrow:
                    badges.add_arrowhead(path)
                painter.strokePath(path, QPen(QColor(0, 0, 0, 130), 3))
                painter.strokePath(path, _pen(color, dashed=isinstance(thing, LineMark) and thing.dashed))
        painter.restore()

    def _track(self, stroke: Stroke) -> QLineF:
        start, end = (self._to_view.map(QPointF(x + 0.5, y + 0.5)) for x, y in (stroke.points[0], stroke.points[-1]))
        return QLineF(start, end + QPointF(0.01, 0))

    def _stick(self, sticker: SpriteMark) -> None:
        pose, image = sticker.pose, widgets.image_of(sticker.rgba)
        placed = QTransform(self._to_view).translate(*pose.at).rotateRadians(pose.angle)
        self._painter.setWorldTransform(
            placed.scale(*(-pose.scale if flip else pose.scale for flip in (pose.flip_x, pose.flip_y)))
        )
        self._painter.drawImage(QPointF(image.width(), image.height()) * -0.5, image)
        self._painter.setWorldTransform(QTransform())

    def _outline(self, edit: Edit | LineMark | RingMark) -> QPainterPath:
        path = QPainterPath()
        if isinstance(edit, LineMark):
            path.addPolygon([QPointF(*point) for point in edit.points])
        elif isinstance(edit, RingMark):
            path.addEllipse(QPointF(*edit.at), edit.radius, edit.radius)
        elif isinstance(edit, Stroke):
            return self._stroke_outline(edit)
        elif isinstance(edit, Rect):
            (path.addEllipse if isinstance(edit, Ellipse) else path.addRect)(QRectF(*edit.bounds()))
        elif isinstance(edit, AddBody):
            centre = QPointF(*edit.at)
            if edit.radius:
                path.addEllipse(centre, edit.radius, edit.radius)
            elif edit.size:
                path.addRect(QRectF(0, 0, *edit.size).translated(centre - QPointF(*edit.size) * 0.5))
            path.moveTo(centre)
            path.lineTo(centre + QPointF(*edit.velocity) * SECONDS_OF_THROW)
        return path

    def _stroke_outline(self, stroke: Stroke) -> QPainterPath:
        path, (start, end) = (
            QPainterPath(),
            (QPointF(x + 0.5, y + 0.5) for x, y in (stroke.points[0], stroke.points[-1])),
        )
        box = QRectF(-stroke.radius, -stroke.radius, 2 * stroke.radius, 2 * stroke.radius).translated(end)
        if start != end:
            path.addPolygon([start, end])
            outliner = QPainterPathStroker(QPen(Qt.GlobalColor.white, box.width(), c=Qt.PenCapStyle.RoundCap))
            outliner.setCurveThreshold(0.01)
            return outliner.createStroke(path)
        if stroke.brush != "square" and self._to_view.m11() >= _SMALLEST_STEPPED_CELL:
            return _stepped_circle(stroke.radius).translated(*stroke.points[-1])
        (path.addRect if stroke.brush == "square" else path.addEllipse)(box)
        return path


def _pen_of(edit: Edit) -> tuple[str, float] | None:
    """The material and radius of a stroke that can be drawn as a line."""
    return (edit.material, edit.radius) if isinstance(edit, Stroke) and edit.brush != "spray" else None


def _pen(color: QColor, dashed: bool = False) -> QPen:
    return QPen(color, 1, Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine)


@lru_cache(maxsize=8)
def _stepped_circle(radius: float) -> QPainterPath:
    """The edge of exactly the cells that a brush at the origin paints."""
    box = Region(0, 0, 1, 1).grown(int(radius))
    halves = np.count_nonzero(shapes.disc(box, (0, 0), radius), axis=1) // 2
    right = [(half + 1, y + step) for y, half in enumerate(halves.tolist(), box.y) for step in (0, 1)]
    path = QPainterPath()
    path.addPolygon([QPointF(x, y) for x, y in right] + [QPointF(1 - x, y) for x, y in reversed(right)])
    path.closeSubpath()
    return path
