"""The view of the world. It turns the mouse into camera moves and tool calls; a surface inside it does the drawing."""

from collections.abc import Callable
from time import perf_counter

from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QResizeEvent,
    QSinglePointEvent,
    QTransform,
    QWheelEvent,
)
from PySide6.QtWidgets import QWidget

from app.bridge.worker_bridge import WorkerBridge
from app.viewport import hud
from app.viewport.gl_surface import GlSurface
from app.viewport.guides import GuidePainter
from app.viewport.raster_surface import RasterSurface
from editor.frame import Frame, Status, Task
from editor.model.object_marks import object_marks
from editor.tools.brush import BrushTool, EraserTool
from editor.tools.registry import PanTool
from editor.tools.tool import Cell, Tool
from editor.view.camera import Camera
from editor.view.canvas import Tile
from editor.view.panes import Pane, PaneLayout, PaneSplitter
from editor.worker.session import Session
from scenes.picture.overlays import every_overlay
from sim.base.units import Region
from sim.model.version import Overlay

_ARROWS: dict[int, str] = {
    Qt.Key.Key_Left: "left",
    Qt.Key.Key_Right: "right",
    Qt.Key.Key_Up: "up",
    Qt.Key.Key_Down: "down",
}
_WHEEL_NOTCH = 120
_WIPE_GRAB = 6
_SECONDS_BEFORE_PROGRESS = 0.15


class Viewport(QWidget):
    tool_changed = Signal()

    def __init__(self, bridge: WorkerBridge, use_gl: bool) -> None:
        super().__init__()
        self.camera = Camera()
        self.splitter = PaneSplitter()
        self.shows_grid = True
        self.tool: Tool = BrushTool(bridge.context)
        self.surface = (GlSurface if use_gl else RasterSurface)(parent=self, content=self)
        self._bridge = bridge
        self._overlay: Overlay | None = None
        self._pointer: tuple[float, float] | None = None
        self._held: tuple[Qt.MouseButton, Tool] | None = None
        self._wheel = self._shift = 0
        self._wiping = self._task_shown = False
        self._arrows: set[str] = set()
        self._drawn_state: object = None
        self.surface.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.setMinimumSize(240, 160)
        self.use_tool(self.tool)
        bridge.document_opened.connect(self._show_new_world)
        bridge.frame_received.connect(self._show_frame)
        bridge.refresh_due.connect(self._animate_task)
        bridge.answered.connect(self.redraw)
        bridge.task_changed.connect(self._animate_task)
        bridge.tool_host.subject_chosen.connect(self.redraw)

    def use_tool(self, tool: Tool) -> None:
        self._end_drag()
        self.tool.deactivate()
        self.tool = tool
        tool.activate()
        tool.hover(self._cell)
        self.tool_changed.emit()
        self.setCursor(self._cursor)
        self.redraw()

    def show_overlay(self, name: str | None) -> None:
        self._overlay = every_overlay()[name] if name else None
        self._bridge.send(Session.show_overlay, name)

    def split(self, layout: PaneLayout | None) -> None:
        self.splitter.layout = layout
        self._measure()

    def move_camera(self, move: Callable[[Camera], None]) -> None:
        move(self.camera)
        self._bridge.context.zoom = self.camera.zoom / self.devicePixelRatioF()
        if self._bridge.status:
            self._bridge.send(Session.set_view, self.camera.visible)
        self._bridge.send(Session.set_pointer, self._cell)
        self.redraw()

    def cell_under(self, position: QPointF) -> Cell | None:
        x, y = position.x() * self.devicePixelRatioF(), position.y() * self.devicePixelRatioF()
        return (
            self.camera.cell_at(x - self.splitter.shift_at(x), y) if self.rect().contains(position.toPoint()) else None
        )

    @property
    def dragging(self) -> bool:
        return self._held is not None

    def redraw(self) -> None:
        self.surface.update()

    # The `SurfaceContent` protocol

    def tiles(self) -> list[tuple[Pane, Tile]]:
        return [
            (pane, tile)
            for pane in self._panes()
            for tile in self._bridge.canvases[pane.side].tiles(self.camera.visible)
        ]

    def decorate(self, painter: QPainter) -> None:
        frame, view, scale = self._bridge.frame, QRectF(self.rect()), 1 / self.devicePixelRatioF()
        for pane in self._panes() if frame else ():
            painter.setClipRect(area := QTransform.fromScale(scale, scale).mapRect(QRectF(*pane.clip)))
            self._draw_guides(painter, pane.camera, scale)
            if frame and frame.comparison and self.splitter.layout is not PaneLayout.DIFFERENCE:
                hud.draw_side(painter, area, "AB"[pane.side], frame.comparison, frame.status)
        painter.setClipping(False)
        if self.splitter.layout is PaneLayout.WIPE:
            hud.draw_wipe(painter, view, self.splitter.divide * scale)
        if task := self._slow_task:
            hud.draw_task(painter, view, task)
        elif self._bridge.context.picks.recording:
            hud.draw_recording_notice(painter, view)
        elif frame and frame.status.building and not frame.status.done:
            hud.draw_build_notice(painter, view)
        if self.splitter.layout is PaneLayout.DIFFERENCE and frame and frame.comparison:
            hud.draw_sides(painter, view, frame.comparison, frame.status)
            hud.draw_caption(painter, view, frame.comparison.differences)
        elif self._overlay:
            hud.draw_legend(painter, view, self._overlay)

    def record_draw_time(self, seconds: float) -> None:
        self._bridge.profiles[0].add_draw(1000 * seconds)

    def _panes(self) -> list[Pane]:
        return self.splitter.panes(self.camera)[: len(self._bridge.canvases)]

    def _draw_guides(self, painter: QPainter, camera: Camera, scale: float) -> None:
        if frame := self._bridge.frame:
            zoom, context = camera.zoom * scale, self._bridge.context
            guides = GuidePainter(painter, QTransform(zoom, 0, 0, zoom, camera.x * scale, camera.y * scale))
            guides.world(frame.status)
            if self.shows_grid:
                guides.grid(camera.visible.clipped(Region(0, 0, *frame.status.size)))
            guides.previews((edit for _, edit in context.pending), frame.status.settings.materials)
            guides.previews(context.picks.recording[1] if context.picks.recording else (), context.materials)
            status = frame.status
            guides.outlines(
                object_marks(frame.objects, context.picks, context.materials, status.tick, status.playing, zoom)
            )
            guides.outlines([*context.marks(), *self.tool.marks(), *frame.marks])
            if self._cell:
                guides.outlines((self._held[1] if self._held else self.tool).outlines(self._cell))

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
        context, buttons = self._bridge.context, Qt.MouseButton
        tool = {
            buttons.LeftButton: self.tool,
            buttons.RightButton: EraserTool(context),
            buttons.MiddleButton: PanTool(context),
        }
        if self._on_wipe(event) and event.button() == buttons.LeftButton:
            self._wiping = True
        elif self._held is None and event.button() in tool and self._cell and self._bridge.status:
            self._held = event.button(), tool[event.button()]
            self._held[1].press(self._cell)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._follow(event)
        if self._wiping:
            self.splitter.wipe = min(max(event.position().x() / self.width(), 0.01), 0.99)
        self.setCursor(Qt.CursorShape.SplitHCursor if self._on_wipe(event) else self._cursor)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._follow(event)
        self._wiping = False
        if self._held and self._held[0] == event.button():
            self._end_drag()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._follow(event)
        self._wheel += event.angleDelta().y()
        steps = int(self._wheel / _WHEEL_NOTCH)
        self._wheel -= steps * _WHEEL_NOTCH
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier or isinstance(self.tool, PanTool):
            self.move_camera(lambda camera: camera.zoom_by(steps, self._pointer))
        else:
            self.tool.wheel(steps)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (arrow := _ARROWS.get(event.key())) and not event.isAutoRepeat():
            self._arrows = self._arrows | {arrow} if event.type() == QEvent.Type.KeyPress else self._arrows - {arrow}
            self.tool.arrows_changed(self._arrows)
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):  # as a shortcut, it would be taken from text fields
            self.tool.confirm()
            self.redraw()

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if event.key() in _ARROWS:
            self.keyPressEvent(event)

    def leaveEvent(self, event: QEvent) -> None:
        if self._held is None:
            self._pointer = None
            self._bridge.send(Session.set_pointer, None)
            self.tool.hover(None)
            self.redraw()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._end_drag()  # a dialog or another window will take the release
        self._arrows = set()
        self.tool.arrows_changed(self._arrows)

    @property
    def _cell(self) -> Cell | None:
        return self.camera.cell_at(*self._pointer) if self._pointer else None

    @property
    def _cursor(self) -> Qt.CursorShape:
        return Qt.CursorShape.OpenHandCursor if isinstance(self.tool, PanTool) else Qt.CursorShape.CrossCursor

    @property
    def _slow_task(self) -> Task | None:
        worker = self._bridge.worker
        return worker.task if perf_counter() - worker.task_began > _SECONDS_BEFORE_PROGRESS else None

    def _on_wipe(self, event: QMouseEvent) -> bool:
        near = abs(event.position().x() - self.splitter.wipe * self.width()) <= _WIPE_GRAB
        return near and self.splitter.layout is PaneLayout.WIPE and self._held is None

    def _follow(self, event: QSinglePointEvent) -> None:
        """At a fractional display scale, the view starts on the device pixel nearest to its logical corner."""
        scale, corner = self.devicePixelRatioF(), QPointF(self.mapTo(self.window(), QPoint()))
        at = (corner + event.position()) * scale - QPointF((corner * scale).toPoint())
        self._bridge.context.shift = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        self._bridge.context.control = bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier)
        if self._held is None:  # a drag stays in the pane where it began
            self._shift = self.splitter.shift_at(at.x())
        at -= QPointF(self._shift, 0)
        before, cell, self._pointer = self._pointer, self._cell, (at.x(), at.y())
        if self._held and isinstance(self._held[1], PanTool) and before:
            self.move_camera(
                lambda camera: camera.pan(round(at.x()) - round(before[0]), round(at.y()) - round(before[1]))
            )
        elif self._cell and self._cell != cell:
            self._bridge.send(Session.set_pointer, self._cell)
            self.tool.hover(self._cell)
            if self._held:
                self._held[1].drag(self._cell)
        self.redraw()

    def _end_drag(self) -> None:
        held, self._held = self._held, None
        if held and self._cell:
            held[1].release(self._cell)

    def _measure(self) -> None:
        size = self.size() * self.devicePixelRatioF()
        self.splitter.view = size.width(), size.height()
        self.move_camera(lambda camera: camera.resize(self.splitter.camera_view))

    def _show_new_world(self, status: Status) -> None:
        self._held, self.camera.world = None, status.size
        self.tool.cancel()
        self.move_camera(Camera.fit)

    def _show_frame(self, frame: Frame) -> None:
        """A still world that is playing needs no drawing."""
        status = frame.status
        if (player := frame.player) and status.playing and self.tool.follows_player:
            self.move_camera(lambda camera: camera.follow(*player))
        state = (
            status.playing,
            status.revision,
            id(status.settings),
            len(self._bridge.context.pending),
            bool(frame.marks),
            frame.objects.counts,
        )
        if state != self._drawn_state or frame.marks or not status.playing or any(side.patches for side in frame.sides):
            self._drawn_state = state
            self.redraw()

    def _animate_task(self) -> None:
        shown, self._task_shown = self._task_shown, bool(self._slow_task)
        if shown or self._task_shown:
            self.redraw()
