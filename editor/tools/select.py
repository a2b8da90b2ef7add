"""Tools that select a rectangle of cells, and stamp what has been copied."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from urllib.parse import quote, unquote

from editor.marks import ImageMark, LineMark, Mark, TextMark
from editor.model.gestures import Gesture
from editor.requests import clipboard
from editor.requests.clipboard import ClipboardItem
from editor.tools.options import ButtonOption, ChoiceOption, Option
from editor.tools.tool import Cell, DragTool, Tool, ToolContext, region_between
from sim.base.errors import InputError
from sim.base.units import Region
from sim.edits.copying import Paste
from sim.model.clipping import Clipping

_IN_HAND = "(in hand)"
_SUFFIX = ".stamp"


class SelectTool(DragTool):
    name = "Select"
    key = "V"
    icon = "mdi6.select-drag"
    hint = "Drag to select, and drag the selection to move it. Ctrl+X, C and V cut, copy and paste; Delete clears it."
    _moving = False
    _lifted: ClipboardItem | None = None

    def options(self) -> Sequence[Option]:
        rotate = partial(self._change, "Rotate", Clipping.turned)
        return [
            ButtonOption("Cut", self.cut),
            ButtonOption("Copy", self.copy),
            ButtonOption("Flip ↔", partial(self._change, "Flip", lambda cells: cells.flipped(across=True))),
            ButtonOption("Flip ↕", partial(self._change, "Flip", lambda cells: cells.flipped(across=False))),
            ButtonOption("Rotate", rotate, "A quarter turn clockwise, about its middle."),
            ButtonOption("Delete", self.delete),
        ]

    def press(self, cell: Cell) -> None:
        super().press(cell)
        selection, self._lifted = self.context.selection, None
        self._moving = bool(selection and not selection.clipped(Region(*cell, 1, 1)).empty)
        if selection and self._moving:
            self.context.ask(lambda session: clipboard.copy(session, selection), partial(setattr, self, "_lifted"))

    def finish(self, start: Cell, end: Cell) -> None:
        if (selection := self.context.selection) and self._moving:
            if start != end:
                self._move("Move", selection, selection.moved(end[0] - start[0], end[1] - start[1]))
        else:
            self.context.select(region_between(start, end) if start != end else None)

    def preview(self, start: Cell, end: Cell) -> Sequence[Mark]:
        if not (self.context.selection and self._moving):
            region = region_between(start, end)
            return [LineMark.around(region), TextMark(end, f"{region.width} × {region.height}")]
        region = self.context.selection.moved(end[0] - start[0], end[1] - start[1])
        return [*([ImageMark(region, self._lifted.rgba)] if self._lifted else []), LineMark.around(region)]

    def cancel(self) -> None:
        super().cancel()
        self.context.select(None)

    def copy(self) -> None:
        self._take(clipboard.copy)

    def cut(self) -> None:
        self._take(clipboard.cut)

    def delete(self) -> None:
        if region := self.context.selection:
            self.context.worker.send(clipboard.delete, region, Gesture.named("Delete"))

    def _take(self, request: Callable[..., ClipboardItem]) -> None:
        if region := self.context.selection:
            self.context.ask(lambda session: request(session, region), partial(setattr, self.context, "clipboard"))

    def _change(self, label: str, change: Callable[[Clipping], Clipping]) -> None:
        if region := self.context.selection:
            shift = int((region.width - region.height) / 2)  # toward zero, so that four turns come back to the start
            turned = Region(region.x + shift, region.y - shift, region.height, region.width)
            self._move(label, region, turned if change is Clipping.turned else region, change)

    def _move(
        self, label: str, region: Region, to: Region, change: Callable[[Clipping], Clipping] | None = None
    ) -> None:
        self.context.worker.send(clipboard.move_cells, label, region, to, change)
        self.context.select(to)


class StampTool(Tool):
    name = "Stamp"
    key = "T"
    icon = "mdi6.stamper"
    hint = "Click to put down what was copied, as often as you like. Keep it as a stamp to use it in any scene."

    def __init__(self, context: ToolContext) -> None:
        super().__init__(context)
        self._saved: dict[str, Path] = {}
        self._chosen: tuple[str, ClipboardItem | None] = (_IN_HAND, None)

    def activate(self) -> None:
        self._saved = {
            unquote(path.stem): path for path in sorted(self.context.host.stamp_folder().glob(f"*{_SUFFIX}"))
        }

    def options(self) -> Sequence[Option]:
        name = self._chosen[0] if self._chosen[1] is self.context.clipboard else _IN_HAND
        return [
            ChoiceOption("Use", (_IN_HAND, *self._saved), name, self._choose),
            ButtonOption("Flip ↔", partial(self._change, lambda cells: cells.flipped(across=True))),
            ButtonOption("Flip ↕", partial(self._change, lambda cells: cells.flipped(across=False))),
            ButtonOption("Rotate", partial(self._change, Clipping.turned)),
            ButtonOption("Keep…", partial(self.context.host.ask_name, "Keep as a stamp", self._keep)),
            *self.context.style.options(self.context.materials)[:1],
        ]

    def press(self, cell: Cell) -> None:
        if item := self.context.clipboard:
            paste = Paste(at=_centred(item, cell)[:2], cells=item.clipping, over=self.context.over("air"))
            self.context.submit([paste], Gesture.named("Paste"))

    def outlines(self, cell: Cell) -> Sequence[Mark]:
        if item := self.context.clipboard:
            return [ImageMark(_centred(item, cell), item.rgba), LineMark.around(_centred(item, cell))]
        return [TextMark(cell, "Select and copy something first")]

    def _change(self, change: Callable[[Clipping], Clipping]) -> None:
        if item := self.context.clipboard:
            self.context.clipboard = ClipboardItem.of(change(item.clipping), self.context.materials)

    def _choose(self, name: str) -> None:
        if name in self._saved:
            try:
                self.context.clipboard = ClipboardItem.of(
                    clipboard.read_stamp(self._saved[name]), self.context.materials
                )
            except InputError as error:
                self.context.host.show_error(str(error))
            else:
                self._chosen = name, self.context.clipboard

    def _keep(self, name: str) -> None:
        if item := self.context.clipboard:
            path = self.context.host.stamp_folder() / f"{quote(name, safe=' ')}{_SUFFIX}"
            self._chosen = name, item
            self.context.ask(lambda _: clipboard.write_stamp(item.clipping, path), lambda _: self.activate())


def _centred(item: ClipboardItem, cell: Cell) -> Region:
    width, height = item.clipping.size
    return Region(cell[0] - width // 2, cell[1] - height // 2, width, height)
