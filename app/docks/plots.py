"""Measures over time, for both worlds of an A/B."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from app.bridge.comparison_controller import Versus
from app.bridge.worker_bridge import Link
from app.docks.measure_choice import MeasureChoice, describe
from app.ui import theme, widgets
from editor.model.plots import Point

_TOP_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop
_BOTTOM_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignBottom


class PlotsDock(widgets.Dock):
    def __init__(self, link: Link, versus: Versus) -> None:
        super().__init__("A/B plots")
        self._link, self._versus = link, versus
        self.choices = [MeasureChoice(link, watch.measure, numbers_only=True) for watch in versus.watches]
        self.charts = [Chart() for _ in self.choices]
        layout = widgets.row(spacing=8)
        layout.setContentsMargins(8, 2, 8, 4)
        for nth, (choice, chart) in enumerate(zip(self.choices, self.charts, strict=True)):
            choice.changed.connect(partial(self._choose, nth))
            aim = widgets.button(
                "Aim", partial(self._aim, nth), "Plots the region or body that the Measure tool has picked."
            )
            layout.addLayout(widgets.column(choice.measure, choice.material, aim, spacing=2))
            layout.addWidget(chart, 1)
        self.setWidget(widgets.holding(layout))
        link.readout.connect(self._refresh)

    def _aim(self, nth: int) -> None:
        self.choices[nth].aim(self._link.bench.subject)
        self._choose(nth)

    def _choose(self, nth: int) -> None:
        self._versus.watch(nth, self.choices[nth].watch)

    def _refresh(self) -> None:
        if (frame := self._link.frame) and self.isVisible():
            for chart, watch in zip(self.charts, self._versus.watches, strict=True):
                chart.setToolTip(widgets.tooltip(watch.measure, describe(watch.subject)))
                chart.show_points(frame.versus.plots.get(watch, ()) if frame.versus else None, frame.status.tick)


class Chart(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.points: Sequence[Point] | None = None
        self._tick = 0
        self.setMinimumSize(90, 64)

    def show_points(self, points: Sequence[Point] | None, tick: int) -> None:
        if points != self.points or (points and tick != self._tick):
            self.points, self._tick = points, tick
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        plot = QRectF(self.rect()).adjusted(8, 6, -8, -6)
        values = [value for point in self.points or () for value in point[1:] if value is not None]
        with QPainter(self) as painter:
            theme.draw_card(painter, self.rect())
            painter.setPen(theme.color("faint"))
            if self.points and values:
                self._draw(painter, plot, self.points, min(values), max(values))
            else:
                text = "Press A/B on a family in Versions" if self.points is None else "Nothing to measure"
                painter.drawText(plot, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, text)

    def _draw(self, painter: QPainter, plot: QRectF, points: Sequence[Point], low: float, high: float) -> None:
        scale, plot = plot, plot.adjusted(46, 0, 0, -15)

        def place(tick: int, value: float) -> QPointF:
            height = (value - low) / (high - low) if high > low else 0.5
            return QPointF(
                plot.left() + plot.width() * tick / max(points[-1].tick, self._tick, 1),
                plot.bottom() - plot.height() * height,
            )

        font = painter.font()
        font.setPointSize(8)
        painter.setFont(font)
        painter.drawText(scale.adjusted(0, 0, 0, -15), _TOP_LEFT, f"{high:.5g}")
        painter.drawText(scale.adjusted(0, 0, 0, -15), _BOTTOM_LEFT, f"{low:.5g}")
        x = place(self._tick, low).x()
        painter.drawLine(QLineF(x, plot.top(), x, plot.bottom()))
        present = min(points, key=lambda point: abs(point.tick - self._tick))
        for nth, (side, ink) in enumerate(theme.SIDES.items(), 1):
            painter.setPen(QPen(theme.color(ink), 1.5, Qt.PenStyle.SolidLine if side == "A" else Qt.PenStyle.DashLine))
            series = [(point.tick, point[nth]) for point in points]
            for _, run in groupby(series, key=lambda entry: entry[1] is None):
                painter.drawPolyline([place(tick, value) for tick, value in run if value is not None])
            reading = "" if present[nth] is None else f"{side} {present[nth]:.6g}"
            painter.drawText(scale.translated(scale.width() / 2 * (nth - 1), 2), _BOTTOM_LEFT, reading)
