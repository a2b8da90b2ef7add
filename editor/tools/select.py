"""Selecting a rectangle of cells, and stamping what has been copied."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from urllib.parse import quote, unquote

from editor.marks import Line, Mark, Note, Picture
from editor.model.gestures import Gesture
from editor.requests import clipboard
from editor.requests.clipboard import Held
from editor.tools.options import Choice, Command, Option
from editor.tools.tool import Bench, Cell, Dragged, Tool, spanned
from sim.cells.clipping import Clipping
from sim.edits.copying import Paste
from sim.errors import InputError
from sim.units import Region

_IN_HAND = "(in hand)"
_SUFFIX = ".stamp"


class Select(Dragged):
    name = "Select"
    key = "V"
    icon = "mdi6.select-drag"
    hint = "Drag to select, and drag the selection to move it. Ctrl+X, C and V cut, copy and paste; Delete clears it."

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self._moving = False
        self._lifted: Held | None = None

    def options(self) -> Sequence[Option]:
        return [
            Command("Cut", self.cut),
            Command("Copy", self.copy),
            Command("Flip ↔", partial(self._change, "Flip", lambda cells: cells.flipped(across=True))),
            Command("Flip ↕", partial(self._change, "Flip", lambda cells: cells.flipped(across=False))),
            Command(
                "Rotate",
                partial(self._change, "Rotate", Clipping.turned),
                "A quarter turn clockwise, about its middle.",
            ),
            Command("Delete", self.delete),
        ]

    def press(self, cell: Cell) -> None:
        super().press(cell)
        selection, self._lifted = self.bench.selection, None
        self._moving = bool(selection and not selection.clipped(Region(*cell, 1, 1)).empty)
        if selection and self._moving:
            self.bench.ask(lambda session: clipboard.copy(session, selection), partial(setattr, self, "_lifted"))

    def finish(self, start: Cell, end: Cell) -> None:
        if (selection := self.bench.selection) and self._moving:
            if start != end:
                self._carry("Move", selection, selection.moved(end[0] - start[0], end[1] - start[1]))
        else:
            self.bench.select(spanned(start, end) if start != end else None)

    def preview(self, start: Cell, end: Cell) -> Sequence[Mark]:
        if not (self.bench.selection and self._moving):
            region = spanned(start, end)
            return [Line.around(region), Note(end, f"{region.width} × {region.height}")]
        region = self.bench.selection.moved(end[0] - start[0], end[1] - start[1])
        return [*([Picture(region, self._lifted.rgba)] if self._lifted else []), Line.around(region)]

    def cancel(self) -> None:
        super().cancel()
        self.bench.select(None)

    def copy(self) -> None:
        if region := self.bench.selection:
            self.bench.ask(lambda session: clipboard.copy(session, region), partial(setattr, self.bench, "held"))

    def cut(self) -> None:
        if region := self.bench.selection:
            self.bench.ask(lambda session: clipboard.cut(session, region), partial(setattr, self.bench, "held"))

    def delete(self) -> None:
        if region := self.bench.selection:
            self.bench.worker.send(clipboard.delete, region, Gesture.named("Delete"))

    def _change(self, label: str, change: Callable[[Clipping], Clipping]) -> None:
        if region := self.bench.selection:
            shift = int((region.width - region.height) / 2)  # toward zero, so that four turns come back to the start
            turned = Region(region.x + shift, region.y - shift, region.height, region.width)
            self._carry(label, region, turned if change is Clipping.turned else region, change)

    def _carry(
        self, label: str, region: Region, to: Region, change: Callable[[Clipping], Clipping] | None = None
    ) -> None:
        self.bench.worker.send(clipboard.carry, label, region, to, change)
        self.bench.select(to)


class Stamp(Tool):
    name = "Stamp"
    key = "T"
    icon = "mdi6.stamper"
    hint = "Click to put down what was copied, as often as you like. Keep it as a stamp to use it in any scene."

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self._kept: dict[str, Path] = {}
        self._chosen: tuple[str, Held | None] = (_IN_HAND, None)

    def take_up(self) -> None:
        self._kept = {unquote(path.stem): path for path in sorted(self.bench.desk.stamp_folder().glob(f"*{_SUFFIX}"))}

    def options(self) -> Sequence[Option]:
        name = self._chosen[0] if self._chosen[1] is self.bench.held else _IN_HAND
        return [
            Choice("Use", (_IN_HAND, *self._kept), name, self._choose),
            Command("Flip ↔", partial(self._change, lambda cells: cells.flipped(across=True))),
            Command("Flip ↕", partial(self._change, lambda cells: cells.flipped(across=False))),
            Command("Rotate", partial(self._change, Clipping.turned)),
            Command("Keep…", partial(self.bench.desk.ask_name, "Keep as a stamp", self._keep)),
            *self.bench.style.options(self.bench.materials)[:1],
        ]

    def press(self, cell: Cell) -> None:
        if held := self.bench.held:
            paste = Paste(at=_centred(held, cell)[:2], cells=held.clipping, over=self.bench.over("air"))
            self.bench.submit([paste], Gesture.named("Paste"))

    def outlines(self, cell: Cell) -> Sequence[Mark]:
        if held := self.bench.held:
            return [Picture(_centred(held, cell), held.rgba), Line.around(_centred(held, cell))]
        return [Note(cell, "Select and copy something first")]

    def _change(self, change: Callable[[Clipping], Clipping]) -> None:
        if held := self.bench.held:
            self.bench.held = Held.of(change(held.clipping), self.bench.materials)

    def _choose(self, name: str) -> None:
        if name in self._kept:
            try:
                self.bench.held = Held.of(clipboard.read_stamp(self._kept[name]), self.bench.materials)
            except InputError as error:
                self.bench.desk.complain(str(error))
            else:
                self._chosen = name, self.bench.held

    def _keep(self, name: str) -> None:
        if held := self.bench.held:
            path = self.bench.desk.stamp_folder() / f"{quote(name, safe=' ')}{_SUFFIX}"
            self._chosen = name, held
            self.bench.ask(lambda _: clipboard.write_stamp(held.clipping, path), lambda _: self.take_up())


def _centred(held: Held, cell: Cell) -> Region:
    width, height = held.clipping.size
    return Region(cell[0] - width // 2, cell[1] - height // 2, width, height)
