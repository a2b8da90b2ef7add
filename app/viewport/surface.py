"""What a drawing surface needs from the viewport that holds it."""

from typing import Protocol

from PySide6.QtGui import QPainter

from editor.view.camera import Camera
from editor.view.canvas import Tile
from editor.view.panes import Pane


class SurfaceContent(Protocol):
    camera: Camera

    def tiles(self) -> list[tuple[Pane, Tile]]: ...
    def decorate(self, painter: QPainter) -> None: ...
    def record_draw_time(self, seconds: float) -> None: ...
