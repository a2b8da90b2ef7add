"""Draws the canvas with QPainter, where OpenGL is missing or slower."""

from time import perf_counter
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRect, QSize, Qt, QTimer
from PySide6.QtGui import QImage, QPainter, QPaintEvent, QTransform
from PySide6.QtWidgets import QWidget

from app.ui import theme
from app.viewport.surface import SurfaceContent
from editor.view.camera import NUDGE, Camera
from editor.view.canvas import Tile
from sim.base.units import Region

_SMOOTHED_A_DRAW = 8  # tiles


class _Shrunk(NamedTuple):
    image: QImage
    is_smooth: bool


class RasterSurface(QWidget):
    name = "QPainter"

    def __init__(self, parent: QWidget, content: SurfaceContent) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self._content = content
        self._shrunk: dict[Tile, _Shrunk] = {}  # zoomed out, most of a large map is the same as in the last frame
        self._smoothed = 0

    def paintEvent(self, event: QPaintEvent) -> None:
        start, camera = perf_counter(), self._content.camera
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.color("well"))
            painter.save()
            device = painter.deviceTransform()
            painter.setWorldTransform(
                QTransform.fromTranslate(int(device.dx() + 0.5), int(device.dy() + 0.5)) * device.inverted()[0]
            )
            shrunk, self._shrunk, self._smoothed = self._shrunk, {}, 0
            for pane, tile in self._content.tiles():
                if not (pixels := (pane.camera if camera.zoom < 1 else pane).pixels_of(tile.region)).empty:
                    painter.setClipRect(QRect(*pane.clip))
                    if camera.zoom < 1:
                        self._shrunk[tile] = self._shrink(tile, QSize(pixels.width, pixels.height), shrunk.get(tile))
                        image = self._shrunk[tile].image
                    else:
                        image = _image(_magnified(tile, pixels, pane.camera))
                    painter.drawImage(QRect(*pixels), image)
            painter.restore()
            self._content.decorate(painter)
        self._content.record_draw_time(perf_counter() - start)
        if not all(each.is_smooth for each in self._shrunk.values()):
            QTimer.singleShot(0, self, self.update)

    def _shrink(self, tile: Tile, size: QSize, before: _Shrunk | None) -> _Shrunk:
        """Smoothing all of a large map at each step of a zoom would stall it, so that is spread over a few draws."""
        is_stale, tile.stale_rows = bool(tile.stale_rows), range(0)
        if before and before.image.size() == size:
            if not is_stale and (before.is_smooth or self._smoothed >= _SMOOTHED_A_DRAW):
                return before
        elif self._smoothed >= _SMOOTHED_A_DRAW:
            return _Shrunk(_image(tile.rgba).scaled(size), False)
        self._smoothed += 1
        return _Shrunk(_image(tile.rgba).scaled(size, mode=Qt.TransformationMode.SmoothTransformation), True)


def _image(pixels: NDArray[Any]) -> QImage:
    return QImage(pixels.data, pixels.shape[1], pixels.shape[0], QImage.Format.Format_RGBX8888)


def _magnified(tile: Tile, pixels: Region, camera: Camera) -> NDArray[Any]:
    """QPainter's own scaling rounds differently from the camera, and would show a neighbour under the pointer."""
    left, top = camera.pixel_at(tile.region.x, tile.region.y)
    columns = ((np.arange(pixels.x, pixels.right) + 0.5 + NUDGE - left) / camera.zoom).astype(np.intp)
    rows = ((np.arange(pixels.y, pixels.bottom) + 0.5 + NUDGE - top) / camera.zoom).astype(np.intp)
    wide = tile.rgba.view(np.uint32)[rows[0] : rows[-1] + 1, :, 0].take(columns, axis=1, mode="clip")
    return wide.take(rows - rows[0], axis=0, mode="clip")
