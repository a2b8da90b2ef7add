"""The actions that choose a tool, and those that act through one, such as Cut and Paste."""

from functools import partial
from pathlib import Path
from typing import TypeVar, cast

from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QWidget

from app.bridge import system_clipboard
from app.bridge.worker_bridge import WorkerBridge
from app.dialogs.file_chooser import FileChooser
from app.ui import prompts, widgets
from app.viewport.viewport import Viewport
from editor.tools.brush import BrushTool
from editor.tools.machines import BridgeTool
from editor.tools.objects import ObjectTool
from editor.tools.registry import GROUPS, USING_MATERIAL
from editor.tools.select import SelectTool
from editor.tools.sprites import SpriteTool
from editor.tools.stamp import StampTool
from editor.tools.tool import Cell, Tool
from editor.tools.triggers import TriggerTool
from sim.base.errors import InputError
from sim.base.units import Region
from sim.edits.selection import Selection

T = TypeVar("T", bound=Tool)


class ToolActions:
    def __init__(self, window: QWidget, bridge: WorkerBridge, viewport: Viewport, chooser: FileChooser) -> None:
        self._window, self._bridge, self._viewport = window, bridge, viewport
        self._group = QActionGroup(window)
        self._instances = {kind: kind(bridge.context) for group in GROUPS for kind in group}
        self._painting: type[Tool] = BrushTool  # the last tool that used the material
        self.tools = {kind.name: self._tool_action(kind) for kind in self._instances}
        self.groups = [[self.tools[kind.name] for kind in group] for group in GROUPS]
        self.activate(BrushTool)
        act, select = partial(widgets.action, window), self.instance(SelectTool)
        self.smaller = act("Smaller brush", partial(bridge.context.resize, -1), ["["])
        self.larger = act("Larger brush", partial(bridge.context.resize, 1), ["]"])
        self.sprite = act("Add a sp&rite…", partial(chooser.choose_image, "Add a sprite", self.add_sprite))
        self.clipboard = [
            act("Cu&t", select.cut, ["Ctrl+X"]),
            act("&Copy", select.copy, ["Ctrl+C"]),
            act("&Paste", self._paste, ["Ctrl+V"]),
            act("&Delete", self._delete, ["Del", "Backspace"]),
            act("D&uplicate objects", self.instance(ObjectTool).duplicate, ["Ctrl+D"]),
            act("Select &all", self._select_all, ["Ctrl+A"]),
            act("&Invert the selection", self._invert, ["Ctrl+Shift+A"]),
        ]
        for action in (self.smaller, self.larger, *self.clipboard, act("Cancel", self._cancel, ["Esc"])):
            action.triggered.connect(viewport.redraw)

    def instance(self, kind: type[T]) -> T:
        return cast(T, self._instances[kind])

    def activate(self, kind: type[Tool]) -> None:
        self.tools[kind.name].trigger()

    def stamp_with(self, prefab: Path) -> None:
        self.activate(StampTool)
        self.instance(StampTool).take(prefab)

    def add_sprite(self, path: Path, at: Cell | None = None) -> None:
        camera = self._viewport.camera
        try:
            self.instance(SpriteTool).add(path, at or camera.cell_at(camera.view[0] / 2, camera.view[1] / 3))
        except InputError as error:
            prompts.show_message(self._window, str(error), is_error=True)
        else:
            self.activate(SpriteTool)

    def paint_with_material(self) -> None:
        """Choosing a material means painting with it, so a tool that has no use for one gives way."""
        if not isinstance(self._viewport.tool, TriggerTool | BridgeTool):
            self.activate(self._painting)
        self._viewport.setFocus()

    def _use(self, kind: type[Tool]) -> None:
        if kind in USING_MATERIAL:
            self._painting = kind
        if self._viewport.tool is not self._instances[kind]:
            self._viewport.use_tool(self._instances[kind])

    def _tool_action(self, kind: type[Tool]) -> QAction:
        action = widgets.action(self._window, kind.name, partial(self._use, kind), [kind.key], kind.icon, kind.hint)
        action.setCheckable(True)
        return self._group.addAction(action)

    def _delete(self) -> None:
        """Selected cells go first, unless the Objects tool is in hand."""
        cells = self._bridge.context.selection and not isinstance(self._viewport.tool, ObjectTool)
        (self.instance(SelectTool) if cells else self.instance(ObjectTool)).delete()

    def _select_all(self) -> None:
        if isinstance(self._viewport.tool, ObjectTool):
            self._viewport.tool.select_all()
            return
        self.activate(SelectTool)
        self._bridge.context.select(Selection.of(Region(0, 0, *self._bridge.context.size)))

    def _invert(self) -> None:
        context = self._bridge.context
        whole = Selection.of(Region(0, 0, *context.size))
        context.select(whole.combined(context.selection, subtract=True) if context.selection else whole)

    def _paste(self) -> None:
        context = self._bridge.context
        if request := system_clipboard.wanted(context):
            context.ask(request, partial(setattr, context, "clipboard"))
        self.activate(StampTool)

    def _cancel(self) -> None:
        if self._bridge.worker.task:
            self._bridge.worker.cancel()
        elif self._bridge.context.picks.recording:
            self._bridge.context.record(False)
        else:
            self._viewport.tool.cancel()
            if not self._viewport.dragging:
                self._bridge.context.select(None)
