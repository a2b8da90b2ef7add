"""Draws the canvas with QPainter, where OpenGL is missing or slower."""

from time import perf_counter
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QImage, QPainter, QPaintEvent, QTransform
from PySide6.QtWidgets import QWidget

from app import theme
from editor.camera import NUDGE, Camera
from editor.canvas import Tile
from sim.units import Region

if TYPE_CHECKING:
    from app.viewport.viewport import Viewport


class RasterSurface(QWidget):
    name = "QPainter"

    def __init__(self, viewport: "Viewport") -> None:
        super().__init__(viewport)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self._viewport = viewport

    def paintEvent(self, event: QPaintEvent) -> None:
        start, camera = perf_counter(), self._viewport.camera
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.color("well"))
            painter.save()
            device = painter.deviceTransform()
            painter.setWorldTransform(
                QTransform.fromTranslate(int(device.dx() + 0.5), int(device.dy() + 0.5)) * device.inverted()[0]
            )
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, camera.zoom < 1)
            for pane, tile in self._viewport.tiles():
                if not (pixels := (pane.camera if camera.zoom < 1 else pane).pixels_of(tile.region)).empty:
                    painter.setClipRect(QRect(*pane.clip))
                    shown = tile.rgba if camera.zoom < 1 else _magnified(tile, pixels, pane.camera)
                    height, width = shown.shape[:2]
                    painter.drawImage(QRect(*pixels), QImage(shown.data, width, height, QImage.Format.Format_RGBX8888))
            painter.restore()
            self._viewport.decorate(painter)
        self._viewport.drew(perf_counter() - start)


def _magnified(tile: Tile, pixels: Region, camera: Camera) -> NDArray[Any]:
    """QPainter's own scaling rounds differently from the camera, and would show a neighbour under the pointer."""
    left, top = camera.pixel_at(tile.region.x, tile.region.y)
    columns = ((np.arange(pixels.x, pixels.right) + 0.5 + NUDGE - left) / camera.zoom).astype(np.intp)
    rows = ((np.arange(pixels.y, pixels.bottom) + 0.5 + NUDGE - top) / camera.zoom).astype(np.intp)
    wide = tile.rgba.view(np.uint32)[rows[0] : rows[-1] + 1, :, 0].take(columns, axis=1, mode="clip")
    return wide.take(rows - rows[0], axis=0, mode="clip")
