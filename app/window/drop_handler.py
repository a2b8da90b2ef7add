"""Opens, imports or makes a sprite of a file that is dropped on the window."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QWidget

from app.actions.file_actions import FileActions
from app.actions.tool_actions import ToolActions
from app.ui import prompts, widgets
from app.viewport.viewport import Viewport
from editor.tools.sprites import SpriteTool
from editor.tools.tool import Cell
from scenes.io import image_formats
from sim.base.errors import InputError


class DropHandler(QObject):
    def __init__(
        self, window: QWidget, file_actions: FileActions, tool_actions: ToolActions, viewport: Viewport
    ) -> None:
        super().__init__(window)
        self._window, self._file_actions, self._tool_actions, self._viewport = (
            window,
            file_actions,
            tool_actions,
            viewport,
        )
        choose = partial(file_actions.chooser.choose_image, "Add a sprite", self.add_sprite)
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
        tool, camera = self._tool_actions.instance(SpriteTool), self._viewport.camera
        try:
            tool.add(path, at or camera.cell_at(camera.view[0] / 2, camera.view[1] / 3))
        except InputError as error:
            prompts.show_message(self._window, str(error), is_error=True)
        else:
            self._tool_actions.activate(SpriteTool)

    def _take(self, path: Path, at: Cell | None) -> None:
        as_terrain = partial(self._file_actions.import_path, path)
        if not image_formats.is_image(path):
            self._file_actions.open_scene(path)
        elif path.suffix.casefold() not in image_formats.SUFFIXES:
            as_terrain()  # which names the format, with no question first
        elif isinstance(self._viewport.tool, SpriteTool):
            self.add_sprite(path, at)
        else:
            prompts.ask(
                self._window,
                f"What is {path.name} for?",
                {"Terrain": as_terrain, "A sprite": partial(self.add_sprite, path, at)},
            )
