"""The main window, which only assembles the parts."""

from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QGridLayout, QMainWindow

from app.actions.action_sets import ActionSets
from app.bars.advice_bar import AdviceBar
from app.bars.comparison_bar import ComparisonBar
from app.bars.scrubber import Scrubber
from app.bars.status_bar import StatusBar
from app.bars.tool_options_bar import ToolOptionsBar
from app.bridge.comparison_controller import ComparisonController
from app.bridge.worker_bridge import WorkerBridge
from app.docks.checks import ChecksDock
from app.docks.history import HistoryDock
from app.docks.inspector import InspectorDock
from app.docks.library import LibraryDock
from app.docks.look import LookDock
from app.docks.minimap import MinimapDock
from app.docks.objects import ObjectsDock
from app.docks.palette import KEYS, PaletteDock
from app.docks.plots import PlotsDock
from app.docks.profiler import ProfilerDock
from app.docks.versions import VersionsDock
from app.ui import prompts, widgets
from app.viewport.viewport import Viewport
from app.window import menus
from app.window.autosave import Autosave
from app.window.drop_handler import DropHandler
from app.window.file_watcher import FileWatcher, ImageWatcher
from app.window.layouts import Layouts
from editor.frame import Frame
from editor.model.document import Document
from editor.requests import comparison_requests
from editor.tools.ants import AntTool
from editor.tools.measure import MeasureTool
from editor.tools.scenery import SceneryTool
from editor.tools.stamp import StampTool
from editor.worker.worker import Message

_PREFERRED_SIZE = QSize(1680, 980)


class MainWindow(QMainWindow):
    def __init__(self, document: Document, use_gl: bool, playing: bool = False) -> None:
        super().__init__()
        self._may_close = False
        self.bridge = bridge = WorkerBridge(self, document, playing)
        self.viewport = viewport = Viewport(bridge, use_gl)
        self.materials = PaletteDock(bridge)
        self.action_sets = ActionSets(self, bridge, viewport, self.materials, lambda: self.versions.rebuild())
        self.options_bar = ToolOptionsBar(bridge, viewport)
        self.comparison = ComparisonController(bridge)
        self.comparison_bar = ComparisonBar(bridge, self.comparison, viewport)
        self.advice_bar = AdviceBar(bridge)
        self.scrubber = Scrubber(bridge)
        self.drop_handler = DropHandler(self, self.action_sets.files, self.action_sets.tools, viewport)
        self.library = LibraryDock(bridge, self.action_sets.files.chooser)
        self.objects = ObjectsDock(bridge)
        self.look = LookDock(bridge, self.action_sets.files.chooser)
        self.inspector = InspectorDock(bridge)
        self.versions = VersionsDock(bridge, self.comparison)
        self.checks = ChecksDock(bridge, viewport)
        self.profiler = ProfilerDock(bridge)
        self.plots = PlotsDock(bridge, self.comparison)
        self.history = HistoryDock(bridge)
        self.minimap = MinimapDock(bridge, viewport)
        self.autosave = Autosave(self, bridge)
        self.file_watcher = FileWatcher(self, bridge)
        self.image_watcher = ImageWatcher(self, bridge, self.action_sets.scene.import_again)
        self.status_bar = StatusBar(bridge, viewport, self.action_sets.playback.clear_later)
        self.layouts = Layouts(self)
        self._lay_out()
        self._connect()
        menus.add_menus(self, self.action_sets, self.layouts)
        menus.add_toolbars(self, self.action_sets, self.layouts)
        self.layouts.restore()
        viewport.setFocus()

    def closeEvent(self, event: QCloseEvent) -> None:
        if self._may_close or not self.bridge.unsaved:
            self.layouts.remember()
            self.bridge.close()
            self.autosave.close()
        else:
            event.ignore()
            self.action_sets.files.maybe_save(self.close_without_asking)

    def close_without_asking(self) -> None:
        self._may_close = True
        self.close()

    def _lay_out(self) -> None:
        areas = Qt.DockWidgetArea
        centre = widgets.column(self.action_sets.help.first_steps_bar, self.options_bar, self.comparison_bar, spacing=0)
        stage = QGridLayout()
        stage.addWidget(self.viewport, 0, 0)
        stage.addWidget(self.advice_bar, 0, 0, Qt.AlignmentFlag.AlignBottom)  # over the view, or a stroke would jump
        centre.addLayout(stage, 1)
        centre.addWidget(self.action_sets.view.strip)
        centre.addWidget(self.scrubber)
        self.setWindowTitle("Siltworks")
        self.setCentralWidget(widgets.container(centre))
        self.setStatusBar(self.status_bar)
        self.resize(_PREFERRED_SIZE.boundedTo(self.screen().availableSize() * 0.96))
        self.setCorner(Qt.Corner.BottomLeftCorner, areas.LeftDockWidgetArea)
        self.setCorner(Qt.Corner.BottomRightCorner, areas.RightDockWidgetArea)
        for part in vars(self).values():
            if isinstance(part, widgets.Dock):
                self.addDockWidget(areas.RightDockWidgetArea, part)

    def _connect(self) -> None:
        for key in KEYS:
            widgets.action(self, "Choose a material", partial(self.materials.choose_by_key, key), [key])
        self.materials.chosen.connect(self.action_sets.tools.paint_with_material)
        self.materials.ants_chosen.connect(partial(self.action_sets.tools.activate, AntTool))
        self.viewport.tool_changed.connect(lambda: self.materials.show_tool(self.viewport.tool))
        self.action_sets.files.stamp_imported.connect(partial(self.action_sets.tools.activate, StampTool))
        self.library.prefab_chosen.connect(self.action_sets.tools.stamp_with)
        self.versions.demo_wanted.connect(self._open_demo)
        self.comparison_bar.began.connect(self.plots.show_and_raise)
        self.action_sets.tools.tools[MeasureTool.name].triggered.connect(self.checks.show_and_raise)
        self.action_sets.tools.tools[SceneryTool.name].triggered.connect(self.look.show_and_raise)
        self.bridge.frame_received.connect(self._show_title)
        self.bridge.message_received.connect(self._show_message)

    def _open_demo(self, family: str, version: str) -> None:
        self.action_sets.files.maybe_save(
            partial(self.bridge.send, comparison_requests.open_demo, family, version, tuple(self.comparison.specs))
        )

    def _show_title(self, frame: Frame) -> None:
        status = frame.status
        named_apart = status.path and status.path.stem != status.title
        name = f"{status.title} ({status.path.name})" if status.path and named_apart else status.title
        self.setWindowTitle(f"{name.replace('[*]', '[*][*]')}[*] – Siltworks")
        self.setWindowModified(status.unsaved)

    def _show_message(self, message: Message) -> None:
        prompts.show_message(self, message.text, message.is_error)
