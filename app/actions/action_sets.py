"""Builds every set of actions, for the menus and toolbars to lay out."""

from collections.abc import Callable

from PySide6.QtWidgets import QMainWindow

from app.actions.file_actions import FileActions
from app.actions.help_actions import HelpActions
from app.actions.playback_actions import PlaybackActions
from app.actions.recording_actions import RecordingActions
from app.actions.rule_actions import RuleActions
from app.actions.scene_actions import SceneActions
from app.actions.screenshot_actions import ScreenshotActions
from app.actions.tool_actions import ToolActions
from app.actions.view_actions import ViewActions
from app.bridge.worker_bridge import WorkerBridge
from app.docks.palette import PaletteDock
from app.viewport.viewport import Viewport


class ActionSets:
    def __init__(
        self,
        window: QMainWindow,
        bridge: WorkerBridge,
        viewport: Viewport,
        palette: PaletteDock,
        rules_changed: Callable[[], None],
    ) -> None:
        self.files = FileActions(window, bridge)
        self.playback = PlaybackActions(window, bridge)
        self.tools = ToolActions(window, bridge, viewport, self.files.chooser)
        self.view = ViewActions(window, bridge, viewport)
        self.recording = RecordingActions(window, bridge, viewport, self.files.chooser)
        self.screenshots = ScreenshotActions(window, bridge, viewport, self.files.chooser)
        self.scene = SceneActions(window, bridge, self.files.chooser, palette)
        self.rules = RuleActions(window, bridge, self.files.chooser, rules_changed)
        self.help = HelpActions(window, bridge, viewport, self.files, palette)
