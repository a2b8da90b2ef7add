"""The tool that puts down what has been copied, or a prefab from the library."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np

from editor.marks import ImageMark, LineMark, Mark, RingMark, TextMark
from editor.model.gestures import Gesture
from editor.requests import clipboard
from editor.requests.clipboard import ClipboardItem
from editor.tools.options import ButtonOption, ChoiceOption, Option
from editor.tools.select import turning_options
from editor.tools.tool import Cell, Tool, ToolContext
from scenes.library import storage
from scenes.objects.affine import Affine
from sim.base.units import Region
from sim.edits.orientation import Orientation

_IN_HAND = "(in hand)"
_DOT_PIXELS = 3


class StampTool(Tool):
    name = "Stamp"
    key = "T"
    icon = "mdi6.stamper"
    hint = "Click to put down what was copied, as often as you like. Keep it as a prefab to use it in any scene."

    def __init__(self, context: ToolContext) -> None:
        super().__init__(context)
        self._saved: dict[str, Path] = {}
        self._chosen: tuple[str, ClipboardItem | None] = (_IN_HAND, None)
        self._turned: tuple[Orientation, ClipboardItem | None] = (Orientation(), None)

    def activate(self) -> None:
        paths = storage.entries(self.context.host.library_folder())
        self._saved = {storage.name_of(path): path for path in paths if not storage.is_material(path)}

    def options(self) -> Sequence[Option]:
        name = self._chosen[0] if self._chosen[1] is self.context.clipboard else _IN_HAND
        return [
            ChoiceOption("Use", (_IN_HAND, *self._saved), name, self._choose),
            *turning_options(self._turn),
            ButtonOption("Keep…", partial(self.context.host.ask_name, "Keep as a prefab", self._keep)),
            *self.context.style.options(self.context.materials)[:1],
        ]

    def press(self, cell: Cell) -> None:
        context = self.context
        if not (item := context.clipboard):
            return
        how = item, self._place(item, cell)[:2], self._orientation, context.over("air")
        if context.picks.recording:
            recorded = context.picks.recording[1]
            edits = context.worker.send(clipboard.pasting, *how, Gesture.named("Paste"), tuple(recorded))
            context.then(edits, lambda: recorded.extend(edits.result()))
        else:
            context.worker.send(clipboard.paste, *how)

    def outlines(self, cell: Cell) -> Sequence[Mark]:
        if not (item := self.context.clipboard):
            return [TextMark(cell, "Copy something first, or click a prefab in the Library")]
        place = self._place(item, cell)
        transform, dot = Affine.placing(item.prefab.region, self._orientation, place), _DOT_PIXELS / self.context.zoom
        lines = [[*map(transform.point, line)] for line in item.look.lines]
        return [
            ImageMark(place, np.ascontiguousarray(self._orientation.plane(item.look.rgba))),
            *(LineMark(line, "accent") if len(line) > 2 else RingMark(line[0], dot, "accent") for line in lines),
            LineMark.around(place),
        ]

    def take(self, path: Path) -> None:
        """Takes a prefab's file in hand."""

        def hold(item: ClipboardItem) -> None:
            self.context.clipboard, self._chosen = item, (storage.name_of(path), item)

        self.activate()
        self.context.ask(lambda _: ClipboardItem.of(storage.read_prefab(path)), hold)

    @property
    def _orientation(self) -> Orientation:
        return self._turned[0] if self._turned[1] is self.context.clipboard else Orientation()

    def _place(self, item: ClipboardItem, cell: Cell) -> Region:
        width, height = self._orientation.region(item.prefab.region)[2:]
        return Region(cell[0] - width // 2, cell[1] - height // 2, width, height)

    def _turn(self, _: str, turn: Orientation) -> None:
        self._turned = self._orientation.then(turn), self.context.clipboard

    def _choose(self, name: str) -> None:
        if name in self._saved:
            self.take(self._saved[name])

    def _keep(self, name: str) -> None:
        def write(path: Path) -> None:
            self._chosen = name, item
            self.context.ask(lambda _: storage.write(prefab, path), lambda _: self.activate())

        if item := self.context.clipboard:
            prefab = item.prefab.oriented(self._orientation)
            self.context.host.keep(name, storage.PREFAB, write)
