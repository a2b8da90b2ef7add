"""Icons, drawn from the Material Design font that QtAwesome ships.

QtAwesome itself is not imported: it would load a dozen fonts and every class of Qt, which delays the window.
"""

import json
from functools import cache
from importlib.metadata import distribution
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QIcon, QIconEngine, QPainter, QPixmap

_PREFIX = "mdi6."


class IconColors(NamedTuple):
    usual: QColor
    on: QColor
    disabled: QColor


def icon(name: str, colors: IconColors) -> QIcon:
    """`name` is as in QtAwesome, such as `mdi6.brush`."""
    return QIcon(_GlyphEngine(chr(int(_font()[1][name.removeprefix(_PREFIX)], 16)), colors))


def font_files() -> list[Path]:
    """The font, and its table of names."""
    folder = Path(str(distribution("QtAwesome").locate_file("qtawesome/fonts")))
    return [next(folder.glob(f"materialdesignicons6-*.{suffix}")) for suffix in ("ttf", "json")]


@cache
def _font() -> tuple[str, dict[str, str]]:
    font, names = font_files()
    family = QFontDatabase.applicationFontFamilies(QFontDatabase.addApplicationFontFromData(font.read_bytes()))[0]
    return family, json.loads(names.read_bytes())


class _GlyphEngine(QIconEngine):
    def __init__(self, character: str, colors: IconColors) -> None:
        super().__init__()
        self._character, self._colors = character, colors

    def clone(self) -> "_GlyphEngine":
        return _GlyphEngine(self._character, self._colors)

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        usual, on, disabled = self._colors
        font = QFont(_font()[0])
        font.setPixelSize(max(round(0.875 * rect.height()), 1))
        painter.save()
        painter.setFont(font)
        painter.setPen(disabled if mode == QIcon.Mode.Disabled else on if state == QIcon.State.On else usual)
        painter.drawText(rect, Qt.AlignmentFlag.AlignCenter, self._character)
        painter.restore()

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        pixmap = QPixmap(size)
        pixmap.fill(Qt.GlobalColor.transparent)
        if not pixmap.isNull():
            with QPainter(pixmap) as painter:
                self.paint(painter, QRect(QPoint(), size), mode, state)
        return pixmap
