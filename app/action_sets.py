"""Builds every set of actions, for the menus and toolbars to lay out."""

from collections.abc import Callable

from PySide6.QtWidgets import QMainWindow

from app.docks.palette import PaletteDock
from app.filing import Filing
from app.link import Link
from app.own_rules import OwnRules
from app.recording import Recording
from app.scene_actions import SceneActions
from app.toolbox import Toolbox
from app.transport import Transport
from app.viewing import ViewControls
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
