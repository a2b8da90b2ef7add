"""The tool that makes deformable solids."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from editor.marks import ImageMark, LineMark, Mark, TextMark
from editor.model.gestures import Gesture
from editor.tools.options import BoolOption, ChoiceOption, Option, bound
from editor.tools.tool import Cell, DragTool, ToolContext, region_between
from editor.worker.session import Session
from sim.base.units import Region
from sim.edits.solids import MakeSolid, pins
from sim.world.world import World

_PREVIEWED_CELLS = 320  # from the pointer, each way
_FIBRES = {"lengthwise": None, "horizontal": "horizontal", "vertical": "vertical"}
_TINTS = np.array([(0, 0, 0, 0), (120, 220, 255, 110), (255, 190, 60, 255)], np.uint8)  # nothing, a cell and a pin


class SolidTool(DragTool):
    name = "Solid"
    key = "Shift+S"
    icon = "mdi6.vector-curve"
    hint = "Click a painted shape to make it a solid that bends and cracks. Drag to take all terrain in a rectangle."

    def __init__(self, context: ToolContext) -> None:
        super().__init__(context)
        self.pinned, self.fibres = False, "lengthwise"

    def options(self) -> Sequence[Option]:
        return [
            BoolOption("Pin", *bound(self, "pinned"), "Fixes it wherever it touches terrain."),
            ChoiceOption("Fibres", list(_FIBRES), *bound(self, "fibres"), "Which way wood splits."),
        ]

    def hover(self, cell: Cell | None) -> None:
        self.context.worker.send(
            Session.set_mark_source, cell and partial(_solid_marks, self._edit(self._start or cell, cell), cell)
        )

    def drag(self, cell: Cell) -> None:
        self.hover(cell)

    def finish(self, start: Cell, end: Cell) -> None:
        edit = self._edit(start, end)
        self.context.ask(lambda session: edit.shape(session.world) is not None, partial(self._make, edit))
        self.hover(None)

    def preview(self, start: Cell, end: Cell) -> Sequence[Mark]:
        return [LineMark.around(region_between(start, end), "cool")] if start != end else []

    def take(self, shape: MakeSolid) -> None:
        self.context.submit([shape], Gesture.named("Make a solid"))

    def _make(self, edit: MakeSolid, found: bool) -> None:
        if found:
            self.take(edit)
        else:
            self.context.host.show_error("Nothing static is there. Paint stone, wood or jelly, and then click it.")

    def _edit(self, start: Cell, end: Cell) -> MakeSolid:
        x, y, width, height = region_between(start, end)
        fibres: Any = _FIBRES[self.fibres]
        return MakeSolid(at=(x, y), size=(width, height) if start != end else None, pinned=self.pinned, fibres=fibres)


def _solid_marks(edit: MakeSolid, cell: Cell, world: World) -> list[Mark]:
    if not (shape := edit.shape(world, Region(*cell, 1, 1).grown(_PREVIEWED_CELLS))):
        return []
    region, where = shape
    pinned = (pins(world, region, where) > 0) & edit.pinned
    note = f"{np.count_nonzero(where):,} cells" + (f", {np.count_nonzero(pinned):,} pinned" if edit.pinned else "")
    return [ImageMark(region, _TINTS[where.astype(np.intp) + pinned]), TextMark(cell, note)]
