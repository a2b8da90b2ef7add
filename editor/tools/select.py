"""The tool that selects cells, and moves, turns, copies and deletes them."""

from collections.abc import Callable, Sequence
from functools import partial

from editor.marks import ImageMark, LineMark, Mark, SelectionMark, TextMark
from editor.requests import clipboard
from editor.requests.clipboard import ClipboardItem
from editor.tools.options import BoolOption, ButtonOption, ChoiceOption, Option, bound
from editor.tools.tool import Cell, DragTool, centre, region_between
from sim.base.units import Point, Region
from sim.edits.orientation import Orientation
from sim.edits.selection import Area, Selection

_RECTANGLE, _LASSO, _WAND, _MATERIAL = _WAYS = ("rectangle", "lasso", "wand", "material")
_REPLACE, _ADD, _SUBTRACT = _MODES = ("replace", "add", "subtract")


def turning_options(turn: Callable[[str, Orientation], None]) -> list[Option]:
    return [
        ButtonOption("Flip ↔", partial(turn, "Flip", Orientation(flip_x=True))),
        ButtonOption("Flip ↕", partial(turn, "Flip", Orientation(flip_y=True))),
        ButtonOption("Rotate", partial(turn, "Rotate", Orientation(turns=1)), "A quarter turn clockwise."),
    ]


class SelectTool(DragTool):
    name = "Select"
    key = "V"
    icon = "mdi6.select-drag"
    hint = "Drag to select; Shift adds and Ctrl subtracts. Drag a selection to move it. Painting stays inside it."
    way, mode = _RECTANGLE, _REPLACE
    _moving, _combining = False, _REPLACE
    _lifted: ClipboardItem | None = None
    _path: tuple[Point, ...] = ()

    def options(self) -> Sequence[Option]:
        ways = "The wand takes what a fill would reach. Material takes every cell like the one that you click."
        return [
            ChoiceOption("By", _WAYS, *bound(self, "way"), ways),
            ChoiceOption("Mode", _MODES, *bound(self, "mode"), "Shift adds and Ctrl subtracts, in any mode."),
            BoolOption("Objects", *bound(self.context, "takes_objects"), "Takes the objects in it along."),
            ButtonOption("Copy", self.copy),
            *turning_options(self._turn),
        ]

    def press(self, cell: Cell) -> None:
        super().press(cell)
        context, self._lifted, self._path = self.context, None, (centre(cell),)
        self._combining = _ADD if context.shift else _SUBTRACT if context.control else self.mode
        self._moving = bool(context.selection and cell in context.selection and self._combining == _REPLACE)
        if self._moving:
            self._take(clipboard.copy, partial(setattr, self, "_lifted"))

    def drag(self, cell: Cell) -> None:
        self._path += (centre(cell),)

    def finish(self, start: Cell, end: Cell) -> None:
        if self._moving and start != end:
            self.nudge(end[0] - start[0], end[1] - start[1])
        elif self.way in (_WAND, _MATERIAL):
            self._select(Area(at=end), by_material=self.way == _MATERIAL)
        elif self.way == _LASSO and len(self._path) > 2:
            self._select(Area(points=self._path))
        elif self.way == _RECTANGLE and start != end:
            region = region_between(start, end).clipped(Region(0, 0, *self.context.size))
            self._combine(self._combining, Selection.of(region))
        elif self._combining == _REPLACE and not self._moving:
            self.context.select(None)

    def preview(self, start: Cell, end: Cell) -> Sequence[Mark]:
        if (selection := self.context.selection) and self._moving:
            by = end[0] - start[0], end[1] - start[1]
            ghost = [ImageMark(selection.region.moved(*by), self._lifted.look.rgba)] if self._lifted else []
            return [*ghost, SelectionMark(selection, by), TextMark(end, "{:+}, {:+}".format(*by))]
        if self.way == _LASSO:
            return [LineMark([*self._path, self._path[0]], dashed=True)]
        region = region_between(start, end)
        return [LineMark.around(region), TextMark(end, f"{region.width} × {region.height}")] * (self.way == _RECTANGLE)

    def nudge(self, dx: int, dy: int) -> None:
        if selection := self.context.selection:
            self._move("Move", selection, selection.moved(dx, dy), Orientation())

    def confirm(self) -> None:
        self.context.select(None)

    def copy(self) -> None:
        self._take(clipboard.copy, self._hold)

    def cut(self) -> None:
        self._take(clipboard.cut, self._hold)

    def delete(self) -> None:
        if selection := self.context.selection:
            self.context.worker.send(clipboard.delete, selection, self.context.takes_objects)

    def _select(self, area: Area, by_material: bool = False) -> None:
        self.context.ask(
            partial(clipboard.cells_of, area=area, by_material=by_material), partial(self._combine, self._combining)
        )

    def _combine(self, mode: str, new: Selection) -> None:
        if (old := self.context.selection) and mode != _REPLACE:
            self.context.select(old.combined(new, mode == _SUBTRACT))
        elif mode != _SUBTRACT:
            self.context.select(new)

    def _take(self, request: Callable[..., ClipboardItem], then: Callable[[ClipboardItem], None]) -> None:
        if selection := self.context.selection:
            self.context.ask(partial(request, selection=selection, with_objects=self.context.takes_objects), then)

    def _hold(self, item: ClipboardItem) -> None:
        self.context.clipboard = item
        self.context.host.share(item)

    def _turn(self, label: str, turn: Orientation) -> None:
        if selection := self.context.selection:
            self._move(label, selection, selection.oriented(turn), turn)

    def _move(self, label: str, selection: Selection, to: Selection, turn: Orientation) -> None:
        context = self.context
        moved = context.worker.send(clipboard.move, label, selection, to, turn, context.takes_objects)
        context.then(moved, lambda: context.note_selections(zip(moved.result(), (selection, to), strict=True)))
        context.select(to)
