"""Opens, imports or makes a sprite of a file that is dropped on the window."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QWidget

from app.actions.file_actions import FileActions
from app.actions.tool_actions import ToolActions
from app.ui import prompts
from app.viewport.viewport import Viewport
from editor.tools.sprites import SpriteTool
from editor.tools.tool import Cell
from scenes.io import image_formats


class DropHandler(QObject):
    def __init__(self, window: QWidget, files: FileActions, tools: ToolActions, viewport: Viewport) -> None:
        super().__init__(window)
        self._window, self._files, self._tools, self._viewport = window, files, tools, viewport
        window.setAcceptDrops(True)
        window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QDropEvent):
            return False
        if paths := [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]:
            event.acceptProposedAction()
            if event.type() == QEvent.Type.Drop:
                self._open(paths[0], self._viewport.cell_under(self._viewport.mapFrom(self._window, event.position())))
        return True

    def _open(self, path: Path, at: Cell | None) -> None:
        as_terrain = partial(self._files.import_path, path)
        if not image_formats.is_image(path):
            self._files.open_scene(path)
        elif path.suffix.casefold() not in image_formats.SUFFIXES:
            as_terrain()  # which names the format, with no question first
        elif isinstance(self._viewport.tool, SpriteTool):
            self._tools.add_sprite(path, at)
        else:
            prompts.ask(
                self._window,
                f"What is {path.name} for?",
                {"Terrain": as_terrain, "A sprite": partial(self._tools.add_sprite, path, at)},
            )
