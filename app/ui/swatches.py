"""Icons and combo boxes of materials."""

from collections.abc import Mapping
from functools import lru_cache

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QColor, QFont, QIcon, QPainter, QPainterPath, QPen, QPixmap
from PySide6.QtWidgets import QComboBox

from scenes.picture.ants import ABDOMEN, HEAD, THORAX
from scenes.picture.magnets import SOUTH
from sim.base.units import Region
from sim.cells.grid import SHADE_SHIFT, SHADES
from sim.cells.shades import fresh_shades
from sim.model.material import Material
from sim.physics.polarity import north_of

_SIDE, _GRAIN = 72, 9


@lru_cache(maxsize=512)
def swatch(material: Material, key: str = "") -> QIcon:
    """`key` is printed on it."""
    picture, base, outline = QPixmap(_SIDE, _SIDE), QColor(material.color), QPainterPath()
    picture.fill(Qt.GlobalColor.transparent)
    outline.addRoundedRect(picture.rect(), 16, 16)
    shades = fresh_shades(Region(0, 0, _SIDE // _GRAIN, _SIDE // _GRAIN)) >> SHADE_SHIFT
    middle, (north_x, north_y) = (len(shades) - 1) / 2, north_of({"north_degrees": material.north_degrees})
    with QPainter(picture) as painter:
        painter.setClipPath(outline)
        for y, line in enumerate(shades.tolist()):
            for x, shade in enumerate(line):
                light = 0.4 * material.grain * (shade / SHADES - 0.5) + 0.1 - 0.03 * y
                southern = material.magnet_tesla and (x - middle) * north_x + (y - middle) * north_y < 0
                color = QColor(*SOUTH.tolist()) if southern else base
                painter.fillRect(QRect(x * _GRAIN, y * _GRAIN, _GRAIN, _GRAIN), color.lighter(round(100 * (1 + light))))
        font = QFont(painter.font())
        font.setPixelSize(46)
        font.setBold(True)
        painter.setFont(font)
        painter.setPen(QColor(0, 0, 0, 210) if base.lightnessF() > 0.44 else QColor(255, 255, 255, 235))
        painter.drawText(picture.rect(), Qt.AlignmentFlag.AlignCenter, key)
    return QIcon(picture)


def ant_swatch() -> QIcon:
    picture = QPixmap(_SIDE, _SIDE)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor(*map(int, THORAX)), 4, c=Qt.PenCapStyle.RoundCap))
        for foot in (20, 38, 54):
            for side in (10, _SIDE - 10):
                painter.drawLine(38, _SIDE // 2, foot, side)
        painter.setPen(Qt.PenStyle.NoPen)
        for x, (across, down), color in ((15, (15, 12), ABDOMEN), (38, (11, 8), THORAX), (59, (11, 10), HEAD)):
            painter.setBrush(QColor(*map(int, color)))
            painter.drawEllipse(QPoint(x, _SIDE // 2), across, down)
    return QIcon(picture)


def material_box(materials: Mapping[str, Material], chosen: str | None, none: str | None = None) -> QComboBox:
    """Its `currentData` is a name. With `none`, that text comes first and stands for no material."""
    box = QComboBox(maxVisibleItems=20)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    box.setMinimumContentsLength(9)
    if none:
        box.addItem(none, None)
    for name in sorted(materials):
        box.addItem(swatch(materials[name]), name, name)
    box.setCurrentIndex(max(box.findData(chosen), 0))
    return box
