from PIL import Image
from PySide6.QtCore import QPointF
from PySide6.QtGui import QImage, QPainter

from app.viewport import badges
from editor.marks import FlagMark


def width_drawn(x):
    image = QImage(300, 40, QImage.Format.Format_ARGB32)
    image.fill(0)
    with QPainter(image) as painter:
        painter.setClipRect(0, 0, 200, 40)
        badges.draw(painter, QPointF(x, 30), FlagMark((0, 0), "the exit", "#ffffff"))
    left, _, right, _ = Image.fromqimage(image).getbbox()
    return right - left


def test_a_marker_at_the_right_edge_shows_its_whole_name(application):
    assert width_drawn(185) >= width_drawn(20) - 1
