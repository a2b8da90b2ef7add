"""The A/B plots dock: measures over time, for both worlds."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from app.bridge.comparison_controller import ComparisonController
from app.bridge.worker_bridge import WorkerBridge
from app.docks.measure_choice import MeasureChoice, describe
from app.ui import theme, widgets
from editor.model.plots import PlotPoint

_TOP_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop
_BOTTOM_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignBottom


class PlotsDock(widgets.Dock):
    def __init__(self, bridge: WorkerBridge, comparison: ComparisonController) -> None:
        super().__init__("A/B plots")
        self._bridge, self._comparison = bridge, comparison
        self.choices = [MeasureChoice(bridge, spec.measure, numbers_only=True) for spec in comparison.specs]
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
        self.setWidget(widgets.container(layout))
        bridge.refresh_due.connect(self._refresh)

    def _aim(self, nth: int) -> None:
        self.choices[nth].aim(self._bridge.context.subject)
        self._choose(nth)

    def _choose(self, nth: int) -> None:
        self._comparison.set_spec(nth, self.choices[nth].spec)

    def _refresh(self) -> None:
        if (frame := self._bridge.frame) and self.isVisible():
            for chart, spec in zip(self.charts, self._comparison.specs, strict=True):
                chart.setToolTip(widgets.tooltip(spec.measure, describe(spec.subject)))
                chart.show_points(frame.comparison.plots.get(spec, ()) if frame.comparison else None, frame.status.tick)


class Chart(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.points: Sequence[PlotPoint] | None = None
        self._tick = 0
        self.setMinimumSize(90, 64)

    def show_points(self, points: Sequence[PlotPoint] | None, tick: int) -> None:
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

    def _draw(self, painter: QPainter, plot: QRectF, points: Sequence[PlotPoint], low: float, high: float) -> None:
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
        for nth, (side, color) in enumerate(theme.SIDES.items(), 1):
            painter.setPen(
                QPen(theme.color(color), 1.5, Qt.PenStyle.SolidLine if side == "A" else Qt.PenStyle.DashLine)
            )
            series = [(point.tick, point[nth]) for point in points]
            for _, run in groupby(series, key=lambda entry: entry[1] is None):
                painter.drawPolyline([place(tick, value) for tick, value in run if value is not None])
            reading = "" if present[nth] is None else f"{side} {present[nth]:.6g}"
            painter.drawText(scale.translated(scale.width() / 2 * (nth - 1), 2), _BOTTOM_LEFT, reading)
