"""Draws the edge of a selection. It works in pixels, so a ragged one costs no more than the view is large."""

from functools import lru_cache

import numpy as np
from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QImage, QPainter, QTransform

from app.ui import widgets
from editor.marks import SelectionMark
from sim.cells.masks import with_sides
from sim.edits.selection import Selection

_DASH_PIXELS = 4
_LIGHT, _DARK = np.uint32(0xFFFFFFFF), np.uint32(0xFF101010)


def draw_selection(painter: QPainter, to_view: QTransform, mark: SelectionMark) -> None:
    box = to_view.mapRect(QRectF(*mark.selection.region.moved(*mark.by))).toRect()
    box = box.united(QRect(box.x(), box.y(), 1, 1))
    shown = box.intersected(painter.clipBoundingRect().toAlignedRect().adjusted(-1, -1, 1, 1))
    if not shown.isEmpty():
        part = shown.x() - box.x(), shown.y() - box.y(), shown.width(), shown.height()
        painter.drawImage(shown.topLeft(), _edge(mark.selection, (box.width(), box.height()), part))


@lru_cache(maxsize=4)
def _edge(selection: Selection, size: tuple[int, int], part: tuple[int, int, int, int]) -> QImage:
    """A part of the picture of its edge, which in all is of the given size."""
    xs, ys = np.arange(part[0], part[0] + part[2]), np.arange(part[1], part[1] + part[3])
    (height, width), mask = selection.mask.shape, selection.mask
    inside = mask[(2 * ys + 1) * height // (2 * size[1])][:, (2 * xs + 1) * width // (2 * size[0])]
    rows, columns = np.nonzero(inside & with_sides(np.pad(~inside, 1, constant_values=True))[1:-1, 1:-1])
    pixels = np.zeros(inside.shape, np.uint32)
    pixels[rows, columns] = np.where((xs[columns] + ys[rows]) // _DASH_PIXELS % 2, _LIGHT, _DARK)
    return widgets.image_of(pixels[..., None].view(np.uint8)).convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)
