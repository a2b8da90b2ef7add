"""The view of the world. It turns the mouse into camera moves and tool calls; a surface inside it does the drawing."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QFocusEvent, QMouseEvent, QPainter, QResizeEvent, QSinglePointEvent, QTransform, QWheelEvent
from PySide6.QtWidgets import QWidget

from app.link import Link
from app.viewport import notices
from app.viewport.gl import GlSurface
from app.viewport.guides import Guides
from app.viewport.raster import RasterSurface
from editor.camera import Camera
from editor.canvas import Canvas
from editor.frame import Status
from editor.session import Session
from editor.tools.brush import Brush, Eraser
from editor.tools.every import Hand
from editor.tools.tool import Cell, Tool
from sim import catalogue
from sim.rules.version import Overlay

_WHEEL_NOTCH = 120


class Viewport(QWidget):
    moved = Signal()  # the camera
    resized_brush = Signal()

    def __init__(self, link: Link, use_gl: bool) -> None:
        super().__init__()
        self.camera = Camera()
        self.tool: Tool = Brush(link.bench)
        self.surface = GlSurface(self) if use_gl else RasterSurface(self)
        self._link = link
        self._overlay: Overlay | None = None
        self._pointer: tuple[float, float] | None = None
        self._held: tuple[Qt.MouseButton, Tool] | None = None
        self._wheel = 0
        self.surface.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.setMinimumSize(240, 160)
        self.use_tool(self.tool)
        link.opened.connect(self._show_new_world)
        link.framed.connect(self.redraw)
        link.readout.connect(self._animate_task)
        link.tasked.connect(self.redraw)

    @property
    def canvas(self) -> Canvas:
        return self._link.canvas

    def use_tool(self, tool: Tool) -> None:
        self.tool = tool
        self.setCursor(Qt.CursorShape.OpenHandCursor if isinstance(tool, Hand) else Qt.CursorShape.CrossCursor)
        self.redraw()

    def show_overlay(self, name: str | None) -> None:
        self._overlay = catalogue.overlays()[name] if name else None
        self._link.send(Session.show_overlay, name)

    def move_camera(self, move: Callable[[Camera], None]) -> None:
        move(self.camera)
        if self._link.status:
            self._link.send(Session.look, self.camera.visible)
        self._link.send(Session.point, self._cell)
        self.moved.emit()
        self.redraw()

    def redraw(self) -> None:
        self.surface.update()

    # For the surface

    def decorate(self, painter: QPainter) -> None:
        link, view, scale = self._link, QRectF(self.rect()), 1 / self.devicePixelRatioF()
        if status := link.status:
            zoom = self.camera.zoom * scale
            guides = Guides(painter, QTransform(zoom, 0, 0, zoom, self.camera.x * scale, self.camera.y * scale))
            guides.world(status)
            guides.previews((edit for _, edit in link.bench.pending), status.settings.materials)
            guides.fixtures(status)
            if self._cell:
                guides.outlines((self._held[1] if self._held else self.tool).outlines(self._cell))
        if task := link.worker.task:
            notices.draw_task(painter, view, task)
        elif status and status.building and not status.undo:
            notices.draw_build_notice(painter, view)
        if self._overlay:
            notices.draw_legend(painter, view, self._overlay)

    def drew(self, seconds: float) -> None:
        self._link.profile.add_draw(1000 * seconds)

    # Events

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.DevicePixelRatioChange:
            self._measure()
        return super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.surface.setGeometry(self.rect())
        self._measure()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._follow(event)
        bench, buttons = self._link.bench, Qt.MouseButton
        tool = {buttons.LeftButton: self.tool, buttons.RightButton: Eraser(bench), buttons.MiddleButton: Hand(bench)}
        if self._held is None and event.button() in tool and self._cell and self._link.status:
            self._held = event.button(), tool[event.button()]
            self._held[1].press(self._cell)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._follow(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._follow(event)
        if self._held and self._held[0] == event.button():
            self._let_go()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._follow(event)
        self._wheel += event.angleDelta().y()
        steps = int(self._wheel / _WHEEL_NOTCH)
        self._wheel -= steps * _WHEEL_NOTCH
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier or isinstance(self.tool, Hand):
            self.move_camera(lambda camera: camera.zoom_by(steps, self._pointer))
        else:
            self._link.bench.resize(steps)
            self.resized_brush.emit()

    def leaveEvent(self, event: QEvent) -> None:
        if self._held is None:
            self._pointer = None
            self._link.send(Session.point, None)
            self.redraw()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._let_go()  # a dialog or another window will take the release

    @property
    def _cell(self) -> Cell | None:
        return self.camera.cell_at(*self._pointer) if self._pointer else None

    def _follow(self, event: QSinglePointEvent) -> None:
        """At a fractional display scale, the view starts on the device pixel nearest to its logical corner."""
        scale, corner = self.devicePixelRatioF(), QPointF(self.mapTo(self.window(), QPoint()))
        at = (corner + event.position()) * scale - QPointF((corner * scale).toPoint())
        before, cell, self._pointer = self._pointer, self._cell, (at.x(), at.y())
        if self._held and isinstance(self._held[1], Hand) and before:
            self.move_camera(
                lambda camera: camera.pan(round(at.x()) - round(before[0]), round(at.y()) - round(before[1]))
            )
        elif self._cell and self._cell != cell:
            self._link.send(Session.point, self._cell)
            if self._held:
                self._held[1].drag(self._cell)
        self.redraw()

    def _let_go(self) -> None:
        held, self._held = self._held, None
        if held and self._cell:
            held[1].release(self._cell)

    def _measure(self) -> None:
        size = self.size() * self.devicePixelRatioF()
        self.move_camera(lambda camera: camera.resize((size.width(), size.height())))

    def _show_new_world(self, status: Status) -> None:
        self._held, self.camera.world = None, status.size
        self.move_camera(Camera.fit)

    def _animate_task(self) -> None:
        if self._link.worker.task:
            self.redraw()
