"""The main window, which only assembles the parts."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QCloseEvent
from PySide6.QtWidgets import QMainWindow, QMenu, QSizePolicy, QToolBar, QWidget

from app import dialogs, widgets
from app.docks.inspector import InspectorDock
from app.docks.palette import KEYS, PaletteDock
from app.docks.profiler import ProfilerDock
from app.docks.versions import VersionsDock
from app.filing import Filing
from app.link import Link
from app.statusbar import StatusBar
from app.toolbox import Toolbox, ViewControls
from app.transport import Transport
from app.viewport.viewport import Viewport
from editor.document import Document
from editor.frame import Frame
from editor.worker import Message

_PREFERRED_SIZE = QSize(1600, 940)
_SEPARATOR = None


class MainWindow(QMainWindow):
    def __init__(self, document: Document, use_gl: bool, playing: bool = False) -> None:
        super().__init__()
        self._may_close = False
        self.link = Link(self, document, playing)
        self.viewport = Viewport(self.link, use_gl)
        self.filing = Filing(self, self.link)
        self.transport = Transport(self, self.link)
        self.toolbox = Toolbox(self, self.link, self.viewport)
        self.view_controls = ViewControls(self, self.viewport)
        self.materials = PaletteDock(self.link)
        self.inspector = InspectorDock(self.link)
        self.versions = VersionsDock(self.link)
        self.profiler = ProfilerDock(self.link)
        self.status_bar = StatusBar(self.link, self.viewport, self.transport.clear_later)
        self.setWindowTitle("Siltworks")
        self.setCentralWidget(self.viewport)
        self.setStatusBar(self.status_bar)
        self.resize(_PREFERRED_SIZE.boundedTo(self.screen().availableSize() * 0.96))
        self._add_docks()
        self._add_menus()
        self._add_toolbar()
        for key in KEYS:
            widgets.action(self, f"Material {key}", partial(self.materials.choose_by_key, key), [key])
        self.materials.chosen.connect(self.toolbox.take_up_brush)
        self.link.framed.connect(self._show_title)
        self.link.said.connect(self._show_message)
        self.viewport.setFocus()

    def closeEvent(self, event: QCloseEvent) -> None:
        if self._may_close or not self.link.unsaved:
            self.link.close()
        else:
            event.ignore()
            self.filing.once_saved(self.close_without_asking)

    def close_without_asking(self) -> None:
        self._may_close = True
        self.close()

    def _add_docks(self) -> None:
        areas = Qt.DockWidgetArea
        self.setCorner(Qt.Corner.BottomLeftCorner, areas.LeftDockWidgetArea)
        self.setCorner(Qt.Corner.BottomRightCorner, areas.RightDockWidgetArea)
        self.addDockWidget(areas.LeftDockWidgetArea, self.materials)
        self.addDockWidget(areas.LeftDockWidgetArea, self.inspector)
        self.addDockWidget(areas.RightDockWidgetArea, self.versions)
        self.addDockWidget(areas.BottomDockWidgetArea, self.profiler)
        self.resizeDocks([self.materials, self.versions], [312, 284], Qt.Orientation.Horizontal)
        self.resizeDocks([self.materials, self.inspector, self.profiler], [530, 320, 130], Qt.Orientation.Vertical)

    def _add_menus(self) -> None:
        files, time, tools, view = self.filing, self.transport, self.toolbox, self.view_controls
        leave = widgets.action(self, "&Quit", self.close, ["Ctrl+Q"])
        docks = [dock.toggleViewAction() for dock in (self.materials, self.inspector, self.versions, self.profiler)]
        menus = {
            "&File": [
                files.new,
                files.open,
                files.examples.menuAction(),
                files.import_image,
                _SEPARATOR,
                files.save,
                files.save_as,
                _SEPARATOR,
                leave,
            ],
            "&Edit": [time.undo, time.redo, _SEPARATOR, time.clear_later, time.bake],
            "&Tools": [*tools.tools.values(), _SEPARATOR, tools.smaller, tools.larger],
            "&Run": [time.play, time.step, time.reset, _SEPARATOR, time.slower, time.faster],
            "&View": [view.fit, view.actual_size, view.zoom_in, view.zoom_out, _SEPARATOR, *docks],
        }
        for title, entries in menus.items():
            _fill(self.menuBar().addMenu(title), entries)

    def _add_toolbar(self) -> None:
        files, time, tools, view = self.filing, self.transport, self.toolbox, self.view_controls
        bar = self.addToolBar("Main")
        bar.setMovable(False)
        bar.setIconSize(QSize(20, 20))
        bar.toggleViewAction().setVisible(False)
        _fill(
            bar, [files.new, files.open, files.import_image, files.save, _SEPARATOR, time.undo, time.redo, _SEPARATOR]
        )
        _fill(bar, [*tools.tools.values(), tools.size, tools.size_text, _spring()])
        _fill(
            bar, [time.reset, time.play, time.step, time.speed, time.mode, time.tick, _spring(), view.overlay, view.fit]
        )

    def _show_title(self, frame: Frame) -> None:
        status = frame.status
        name = (
            f"{status.title} ({status.path.name})" if status.path and status.path.stem != status.title else status.title
        )
        self.setWindowTitle(f"{name.replace('[*]', '[*][*]')}[*] – Siltworks")
        self.setWindowModified(status.unsaved)

    def _show_message(self, message: Message) -> None:
        dialogs.tell(self, message.text, message.is_error)


def _fill(holder: QMenu | QToolBar, entries: Iterable[QAction | QWidget | None]) -> None:
    for entry in entries:
        if entry is _SEPARATOR:
            holder.addSeparator()
        elif isinstance(entry, QAction):
            holder.addAction(entry)
        elif isinstance(holder, QToolBar):
            holder.addWidget(entry)


def _spring() -> QWidget:
    spring = QWidget()
    spring.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
    return spring
