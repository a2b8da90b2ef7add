"""The Profiler dock: live graphs of where the time goes."""

import math
from collections.abc import Sequence
from itertools import chain

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from app.bridge.worker_bridge import WorkerBridge
from app.ui import theme, widgets
from editor.view.profile import LENGTH, Profile

_GRAPHS = {
    "sim": ("accent", "Cell rules, in milliseconds a tick."),
    "phys": ("#c792ea", "Rebuilding terrain colliders, in milliseconds a tick."),
    "paint": ("cool", "Colouring changed cells, uploading them and drawing the view, in milliseconds a frame."),
    "box2d": ("#f78c6c", "The rigid-body step, in milliseconds a tick. The engine is pymunk (Chipmunk2D), not Box2D."),
    "active": ("good", "Cells that changed in the last tick."),
}
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignTop
_REFRESHES_A_REDRAW = 2


class ProfilerDock(widgets.Dock):
    def __init__(self, bridge: WorkerBridge) -> None:
        super().__init__("Profiler")
        self._bridge, self._refreshes = bridge, 0
        self.graphs = {name: Graph(name) for name in _GRAPHS}
        self.families = widgets.label(role="muted", wrap=True)
        self.families.setWordWrap(False)
        self.rates = widgets.label()
        footer = widgets.row(self.families, self.rates)
        footer.setStretch(0, 1)
        layout = widgets.column(widgets.row(*self.graphs.values()), footer, spacing=4)
        layout.setContentsMargins(8, 2, 8, 5)
        self.setWidget(widgets.container(layout))
        bridge.refresh_due.connect(self._refresh)

    def _refresh(self) -> None:
        self._refreshes += 1
        if self.isVisible() and self._refreshes % _REFRESHES_A_REDRAW == 0:
            profiles = self._bridge.profiles
            families = [profile.by_family() for profile in profiles]
            costs = {name: [spent.get(name, 0.0) for spent in families] for each in families for name in each}
            dearest = sorted(costs, key=lambda name: -max(costs[name]))
            parts = (f"{name} {' / '.join(f'{ms:.2f}' for ms in costs[name])}" for name in dearest)
            text, metrics = f"sim by family, ms:   {'   '.join(parts)}" if costs else "", self.fontMetrics()
            self.families.setText(metrics.elidedText(text, Qt.TextElideMode.ElideRight, self.families.width()))
            self.rates.setText(
                f"{profiles[0].ticks_per_second:.0f} ticks/s   {profiles[0].frames_per_second:.0f} frames/s"
            )
            for graph in self.graphs.values():
                graph.refresh(profiles)


class Graph(QWidget):
    """During an A/B it has a line for each world, except for `paint`, which they share."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.lines: list[list[float]] = []
        self.reading = ""
        self._name = name
        self._color, about = _GRAPHS[name]
        self.setToolTip(widgets.tooltip(name, about))
        self.setMinimumSize(70, 64)

    def refresh(self, profiles: Sequence[Profile]) -> None:
        profiles = profiles[:1] if self._name == "paint" else profiles
        if (lines := [list(profile.series[self._name]) for profile in profiles]) != self.lines:
            form, unit = (",.0f", "") if self._name == "active" else (".2f", " ms")
            self.lines, self.reading = (
                lines,
                " / ".join(format(each.recent(self._name), form) for each in profiles) + unit,
            )
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        text = QRectF(self.rect()).adjusted(8, 5, -8, 0)
        plot = text.adjusted(0, self.fontMetrics().height() + 4, 0, -6)
        ceiling = _round_up(max([*chain(*self.lines), 10 if self._name == "active" else 0.1]))
        with QPainter(self) as painter:
            theme.draw_card(painter, self.rect())
            for values, color in zip(
                self.lines, theme.SIDES.values() if self.lines[1:] else [self._color], strict=False
            ):
                _trace(painter, plot, [value / ceiling for value in values], color)
            painter.setPen(theme.color(self._color))
            painter.drawText(text, _LEFT, self._name)
            crowded = self.fontMetrics().horizontalAdvance(f"{self._name}  {self.reading}") > text.width()
            painter.setPen(theme.color("text"))
            painter.drawText(plot.translated(0, -4) if crowded else text, _RIGHT, self.reading)
            font = painter.font()
            font.setPointSize(7)
            painter.setFont(font)
            painter.setPen(theme.color("faint"))
            painter.drawText(plot, _LEFT, "" if crowded else f"{ceiling:,.10g}")


def _trace(painter: QPainter, plot: QRectF, shares: list[float], color: str) -> None:
    """Each point is the worst of a few samples, so that no spike is lost."""
    peaks = [max(shares[nth : nth + 3]) for nth in range(0, len(shares), 3)][::-1]
    step = plot.width() / (LENGTH // 3 - 1)
    if line := [
        QPointF(plot.right() - nth * step, plot.bottom() - plot.height() * peak) for nth, peak in enumerate(peaks)
    ]:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme.color(color, 45))
        painter.drawPolygon([plot.bottomRight(), *line, QPointF(line[-1].x(), plot.bottom())])
        painter.setPen(QPen(theme.color(color), 1))
        painter.drawPolyline(line)


def _round_up(value: float) -> float:
    power = 10.0 ** math.floor(math.log10(value))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= value)
