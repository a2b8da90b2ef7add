"""The Map dock: the whole world in small, with the part in view. A click or a drag moves the view."""

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent

from app.bridge.worker_bridge import WorkerBridge, WorkerQuery
from app.ui import theme, widgets
from app.viewport.viewport import Viewport
from editor.worker.session import Session
from sim.base.colors import packed_pixels
from sim.base.units import Region
from sim.cells.layers import ART

_SIDE = 320


class MinimapDock(widgets.Dock):
    def __init__(self, bridge: WorkerBridge, viewport: Viewport) -> None:
        super().__init__("Map")
        self.map = Minimap(bridge, viewport)
        self.setWidget(self.map)


class Minimap(widgets.ImagePreview):
    def __init__(self, bridge: WorkerBridge, viewport: Viewport) -> None:
        super().__init__(120, 80)
        self._bridge, self._viewport = bridge, viewport
        self._query = WorkerQuery(bridge)
        self._view: Region | None = None
        bridge.refresh_due.connect(self._refresh)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        (width, height), area = self._viewport.camera.world, self.area
        view = self._viewport.camera.visible.clipped(Region(0, 0, width, height))
        across, down = area.width() / width, area.height() / height
        with QPainter(self) as painter:
            painter.setPen(theme.color("accent"))
            outline = QRectF(view.x * across, view.y * down, view.width * across - 1, view.height * down - 1)
            painter.drawRect(outline.translated(area.topLeft()))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        (width, height), area = self._viewport.camera.world, self.area
        at = event.position() - area.topLeft()
        self._viewport.move_camera(
            lambda camera: camera.centre_on(at.x() / area.width() * width, at.y() / area.height() * height)
        )
        self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def _refresh(self) -> None:
        if not ((status := self._bridge.status) and self.isVisible()):
            return
        self._query.ask((status.opened, status.revision, status.tick), self.show_pixels, _sketch)
        if self._viewport.camera.visible != self._view:
            self._view = self._viewport.camera.visible
            self.update()


def _sketch(session: Session) -> NDArray[np.uint8]:
    """One cell in every so many, in its material's colour or its artwork."""
    cells = session.world.cells
    step, records = -(-max(session.world.size) // _SIDE), cells.grid.materials
    colors = packed_pixels(records["red"], records["green"], records["blue"])[cells.material[::step, ::step]]
    art = cells.layer(ART)[::step, ::step] if ART in cells.slots else 0
    return np.where(art, art, colors).astype(np.uint32)[..., None].view(np.uint8)
