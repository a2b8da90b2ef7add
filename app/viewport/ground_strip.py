"""The strip under the view, which shows the surface from above and follows the camera."""

import math

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from app.bridge.worker_bridge import WorkerBridge, WorkerQuery
from app.ui import widgets
from app.viewport.viewport import Viewport
from editor.worker.session import Session
from scenes.picture.surface import paint_surface

_HEIGHT = 44
_FEWEST_ROWS = 5


class GroundStrip(QWidget):
    def __init__(self, bridge: WorkerBridge, viewport: Viewport) -> None:
        super().__init__()
        self.pixels: NDArray[np.uint8] = np.zeros((0, 0, 3), np.uint8)
        self._bridge, self._viewport = bridge, viewport
        self._columns = range(0)
        self._query = WorkerQuery(bridge)
        self.setFixedHeight(_HEIGHT)
        self.setToolTip(widgets.tooltip("The surface from above", "Dark spots are the mouths of tunnels."))
        self.hide()
        bridge.frame_received.connect(self._refresh)
        bridge.refresh_due.connect(self._refresh)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.pixels.size:
            camera, columns = self._viewport.camera, self._columns
            left, right = (camera.pixel_at(x, 0)[0] / self.devicePixelRatioF() for x in (columns.start, columns.stop))
            with QPainter(self) as painter:
                painter.drawImage(QRectF(left, 2, right - left, _HEIGHT - 4), widgets.image_of(self.pixels))

    def _refresh(self) -> None:
        if not ((status := self._bridge.status) and self.isVisible()):
            return
        view, zoom = self._viewport.camera.visible, self._viewport.camera.zoom / self.devicePixelRatioF()
        columns = range(max(view.x, 0), view.right, math.ceil(1 / zoom))
        rows = max(round(_HEIGHT / max(zoom, 1)), _FEWEST_ROWS)
        state = (status.opened, status.revision, status.tick, columns, rows)
        self._query.ask(state, lambda painted: self._show(*painted), _paint, columns, rows)

    def _show(self, columns: range, pixels: NDArray[np.uint8]) -> None:
        self._columns, self.pixels = columns, np.ascontiguousarray(pixels)
        self.update()


def _paint(session: Session, columns: range, rows: int) -> tuple[range, NDArray[np.uint8]]:
    """The columns are clipped here, because the worker may have opened another scene since they were chosen."""
    columns = range(columns.start, min(columns.stop, session.world.size[0]), columns.step)
    return columns, paint_surface(session.world, columns, rows) if columns else np.zeros((0, 0, 3), np.uint8)
