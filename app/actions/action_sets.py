"""Builds every set of actions, for the menus and toolbars to lay out."""

from collections.abc import Callable

from PySide6.QtWidgets import QMainWindow

from app.actions.file_actions import Filing
from app.actions.playback_actions import Transport
from app.actions.recording_actions import Recording
from app.actions.rule_actions import OwnRules
from app.actions.scene_actions import SceneActions
from app.actions.tool_actions import Toolbox
from app.actions.view_actions import ViewControls
from app.bridge.worker_bridge import Link
from app.docks.palette import PaletteDock
from app.viewport.viewport import Viewport


class ActionSets:
    def __init__(
        self,
        window: QMainWindow,
        link: Link,
        viewport: Viewport,
        palette: PaletteDock,
        rules_changed: Callable[[], None],
    ) -> None:
        self.files = Filing(window, link)
        self.playback = Transport(window, link)
        self.tools = Toolbox(window, link, viewport)
        self.view = ViewControls(window, link, viewport)
        self.recording = Recording(window, link, self.files.chooser)
        self.scene = SceneActions(window, link, self.files.chooser, palette)
        self.rules = OwnRules(window, link, self.files.chooser, rules_changed)
