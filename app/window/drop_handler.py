"""Files that are dropped on the window."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QWidget

from app.actions.file_actions import Filing
from app.actions.tool_actions import Toolbox
from app.ui import prompts, widgets
from app.viewport.viewport import Viewport
from editor.tools.sprites import Sprites
from editor.tools.tool import Cell
from scenes.io import image_formats
from sim.errors import InputError


class Dropping(QObject):
    def __init__(self, window: QWidget, filing: Filing, toolbox: Toolbox, viewport: Viewport) -> None:
        super().__init__(window)
        self._window, self._filing, self._toolbox, self._viewport = window, filing, toolbox, viewport
        choose = partial(filing.chooser.choose_image, "Add a sprite", self.add_sprite)
        self.choose_sprite = widgets.action(window, "Add a sp&rite…", choose)
        window.setAcceptDrops(True)
        window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QDropEvent):
            return False
        if paths := [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]:
            event.acceptProposedAction()
            if event.type() == QEvent.Type.Drop:
                self._take(paths[0], self._viewport.cell_under(self._viewport.mapFrom(self._window, event.position())))
        return True

    def add_sprite(self, path: Path, at: Cell | None = None) -> None:
        tool, camera = self._toolbox.instance(Sprites), self._viewport.camera
        try:
            tool.add(path, at or camera.cell_at(camera.view[0] / 2, camera.view[1] / 3))
        except InputError as error:
            prompts.tell(self._window, str(error), is_error=True)
        else:
            self._toolbox.take_up(Sprites)

    def _take(self, path: Path, at: Cell | None) -> None:
        as_terrain = partial(self._filing.import_path, path)
        if not image_formats.is_image(path):
            self._filing.open_scene(path)
        elif path.suffix.casefold() not in image_formats.SUFFIXES:
            as_terrain()  # which names the format, with no question first
        elif isinstance(self._viewport.tool, Sprites):
            self.add_sprite(path, at)
        else:
            prompts.ask(
                self._window,
                f"What is {path.name} for?",
                {"Terrain": as_terrain, "A sprite": partial(self.add_sprite, path, at)},
            )
