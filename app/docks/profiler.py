"""Live graphs of where the time goes."""

import math

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from app import theme, widgets
from app.link import Link
from editor.profile import LENGTH, Profile

_GRAPHS = {
    "sim": ("accent", "Cell rules, in milliseconds a tick."),
    "phys": ("#c792ea", "Rebuilding terrain colliders, in milliseconds a tick."),
    "paint": ("cool", "Colouring changed cells, uploading them and drawing the view, in milliseconds a frame."),
    "box2d": ("#f78c6c", "The rigid-body step, in milliseconds a tick. The engine is pymunk (Chipmunk2D), not Box2D."),
    "active": ("good", "Cells that changed in the last tick."),
}
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignTop
_READOUTS_A_REDRAW = 2


class ProfilerDock(widgets.Dock):
    def __init__(self, link: Link) -> None:
        super().__init__("Profiler")
        self._profile, self._readouts = link.profile, 0
        self.graphs = {name: Graph(name, link.profile) for name in _GRAPHS}
        self.families = widgets.label(role="muted", wrap=True)
        self.families.setWordWrap(False)
        self.rates = widgets.label()
        footer = widgets.row(self.families, self.rates)
        footer.setStretch(0, 1)
        layout = widgets.column(widgets.row(*self.graphs.values()), footer, spacing=4)
        layout.setContentsMargins(8, 2, 8, 5)
        self.setWidget(widgets.holding(layout))
        link.readout.connect(self._refresh)

    def _refresh(self) -> None:
        self._readouts += 1
        if self.isVisible() and self._readouts % _READOUTS_A_REDRAW == 0:
            profile = self._profile
            parts = "   ".join(f"{name} {spent:.2f}" for name, spent in profile.by_family().items())
            self.families.setText(f"sim by family, ms:   {parts}" if parts else "")
            self.rates.setText(f"{profile.ticks_per_second:.0f} ticks/s   {profile.frames_per_second:.0f} frames/s")
            for graph in self.graphs.values():
                graph.refresh()


class Graph(QWidget):
    def __init__(self, name: str, profile: Profile) -> None:
        super().__init__()
        self.values: list[float] = []
        self._name, self._profile = name, profile
        self._ink, about = _GRAPHS[name]
        self.setToolTip(widgets.tooltip(name, about))
        self.setMinimumSize(70, 64)

    @property
    def reading(self) -> str:
        value = self._profile.recent(self._name)
        return f"{value:,.0f}" if self._name == "active" else f"{value:.2f} ms"

    def refresh(self) -> None:
        if (values := list(self._profile.series[self._name])) != self.values:
            self.values = values
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        text = QRectF(self.rect()).adjusted(8, 5, -8, 0)
        plot = text.adjusted(0, self.fontMetrics().height() + 4, 0, -6)
        ceiling = _round_up(max([*self.values, 10 if self._name == "active" else 0.1]))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.color("card"))
            painter.drawRoundedRect(self.rect(), 7, 7)
            self._trace(painter, plot, ceiling)
            painter.setPen(theme.color(self._ink))
            painter.drawText(text, _LEFT, self._name)
            painter.setPen(theme.color("text"))
            painter.drawText(text, _RIGHT, self.reading)
            font = painter.font()
            font.setPointSize(7)
            painter.setFont(font)
            painter.setPen(theme.color("faint"))
            painter.drawText(plot, _LEFT, f"{ceiling:,.10g}")

    def _trace(self, painter: QPainter, plot: QRectF, ceiling: float) -> None:
        """Each point is the worst of a few samples, so that no spike is lost."""
        peaks = [max(self.values[nth : nth + 3]) for nth in range(0, len(self.values), 3)]
        step = plot.width() / (LENGTH // 3 - 1)
        line = [
            QPointF(plot.right() - nth * step, plot.bottom() - plot.height() * peak / ceiling)
            for nth, peak in enumerate(peaks[::-1])
        ]
        if line:
            painter.setBrush(theme.color(self._ink, 45))
            painter.drawPolygon([plot.bottomRight(), *line, QPointF(line[-1].x(), plot.bottom())])
            painter.setPen(QPen(theme.color(self._ink), 1))
            painter.drawPolyline(line)


def _round_up(value: float) -> float:
    power = 10.0 ** math.floor(math.log10(value))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= value)
