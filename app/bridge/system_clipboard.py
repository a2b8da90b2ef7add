"""Copies to and pastes from other programs: a prefab for another Siltworks, and a picture for the rest."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from app.ui import widgets
from editor.requests import clipboard
from editor.requests.clipboard import ClipboardItem
from editor.tools.context import ToolContext
from editor.worker.session import Session

_KEY = "siltworks prefab"


def offer(item: ClipboardItem) -> None:
    """The prefab travels as a note in the picture."""
    image = widgets.image_of(item.look.rgba).copy()
    image.setText(_KEY, item.data.decode())
    QApplication.clipboard().setImage(image)


def wanted(context: ToolContext) -> Callable[[Session], ClipboardItem] | None:
    """The request that takes up what is on offer, unless that is nothing, or is in hand already."""
    if (image := QApplication.clipboard().image()).isNull():
        return None
    if data := image.text(_KEY).encode():
        return None if context.clipboard and context.clipboard.data == data else partial(clipboard.of_data, data=data)
    image = image.convertToFormat(QImage.Format.Format_RGBA8888)
    rgba = np.array(image.constBits(), np.uint8).reshape(image.height(), image.width(), 4)
    return partial(clipboard.of_pixels, rgba=rgba, material=context.solid("stone"))
