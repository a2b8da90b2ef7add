"""The main window, which only assembles the parts."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QCloseEvent
from PySide6.QtWidgets import QMainWindow, QMenu, QSizePolicy, QToolBar, QWidget

from app import dialogs, widgets
from app.docks.checks import ChecksDock
from app.docks.inspector import InspectorDock
from app.docks.palette import KEYS, PaletteDock
from app.docks.plots import PlotsDock
from app.docks.profiler import ProfilerDock
from app.docks.versions import VersionsDock
from app.filing import Filing
from app.link import Link
from app.outputs import Recording
from app.scrubber import Scrubber
from app.statusbar import StatusBar
from app.toolbox import Toolbox, ViewControls
from app.transport import Transport
from app.versus import Versus, VersusBar
from app.viewport.viewport import Viewport
from editor import lab
from editor.document import Document
from editor.frame import Frame
from editor.tools.measure import Measure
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
        self.versus = Versus(self.link)
        self.versus_bar = VersusBar(self.link, self.versus, self.viewport)
        self.scrubber = Scrubber(self.link)
        self.recording = Recording(self, self.link, self.filing)
        self.versions = VersionsDock(self.link, self.versus)
        self.checks = ChecksDock(self.link, self.viewport)
        self.plots = PlotsDock(self.link, self.versus)
        self.profiler = ProfilerDock(self.link)
        self.status_bar = StatusBar(self.link, self.viewport, self.transport.clear_later)
        self.setWindowTitle("Siltworks")
        centre = widgets.column(self.versus_bar, self.viewport, self.scrubber, spacing=0)
        centre.setStretchFactor(self.viewport, 1)
        self.setCentralWidget(widgets.holding(centre))
        self.setStatusBar(self.status_bar)
        self.resize(_PREFERRED_SIZE.boundedTo(self.screen().availableSize() * 0.96))
        self._add_docks()
        self._add_menus()
        self._add_toolbar()
        for key in KEYS:
            widgets.action(self, f"Material {key}", partial(self.materials.choose_by_key, key), [key])
        self.materials.chosen.connect(self.toolbox.take_up_brush)
        self.versions.demo_wanted.connect(self._open_demo)
        self.versus_bar.began.connect(self.plots.raise_)
        self.toolbox.tools[Measure.name].triggered.connect(self.checks.bring_up)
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
        for front, back in ((self.versions, self.checks), (self.profiler, self.plots)):
            self.tabifyDockWidget(front, back)
            front.raise_()
        self.resizeDocks([self.materials, self.versions], [312, 296], Qt.Orientation.Horizontal)
        self.resizeDocks([self.materials, self.inspector, self.profiler], [530, 320, 130], Qt.Orientation.Vertical)

    def _add_menus(self) -> None:
        files, time, tools, view = self.filing, self.transport, self.toolbox, self.view_controls
        leave = widgets.action(self, "&Quit", self.close, ["Ctrl+Q"])
        docks = [dock.toggleViewAction() for dock in self.findChildren(widgets.Dock)]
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
            "&Run": [
                time.play,
                time.step,
                time.step_back,
                time.go_to,
                time.reset,
                _SEPARATOR,
                time.slower,
                time.faster,
                _SEPARATOR,
                self.recording.menu.menuAction(),
                time.history,
            ],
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
            bar,
            [
                time.reset,
                time.step_back,
                time.play,
                time.step,
                time.speed,
                time.mode,
                time.tick,
                self.recording.stop,
                _spring(),
                view.overlay,
                view.fit,
            ],
        )

    def _open_demo(self, family: str, version: str) -> None:
        self.filing.once_saved(partial(self.link.send, lab.open_demo, family, version, tuple(self.versus.watches)))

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
