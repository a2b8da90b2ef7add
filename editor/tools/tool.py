"""The base classes of tools."""

from collections.abc import Sequence
from typing import ClassVar

from editor.marks import Mark
from editor.tools.context import ToolContext
from editor.tools.options import Option
from editor.tools.paint_style import Cell
from sim.base.units import Point, Region
from sim.edits.edit import Edit

__all__ = ["Cell", "DragTool", "Tool", "ToolContext", "centre", "region_between"]

_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


class Tool:
    name: ClassVar[str]
    key: ClassVar[str]
    icon: ClassVar[str]
    hint: ClassVar[str]
    follows_player: ClassVar[bool] = False
    _arrows: frozenset[str] = frozenset()

    def __init__(self, context: ToolContext) -> None:
        self.context = context

    def activate(self) -> None:
        """It becomes the active tool."""

    def deactivate(self) -> None:
        self.hover(None)

    def options(self) -> Sequence[Option]:
        return ()

    def hover(self, cell: Cell | None) -> None:
        """The pointer enters another cell, or leaves the view."""

    def wheel(self, steps: int) -> None:
        """The wheel turns."""
        self.context.resize(steps)

    def press(self, cell: Cell) -> None:
        """The button goes down."""

    def drag(self, cell: Cell) -> None:
        """The pointer enters another cell with the button down."""

    def release(self, cell: Cell) -> None:
        """The button comes up."""

    def arrows_changed(self, keys: set[str]) -> None:
        """The arrow keys that are down have changed: any of `left`, `right`, `up` and `down`."""
        for key in keys - self._arrows:
            self.nudge(*_ARROWS[key])
        self._arrows = frozenset(keys)

    def nudge(self, dx: int, dy: int) -> None:
        """An arrow key goes down."""

    def confirm(self) -> None:
        """Enter is pressed."""

    def cancel(self) -> None:
        """Esc is pressed, or another scene is opened."""

    def marks(self) -> Sequence[Mark]:
        """What it shows wherever the pointer is."""
        return ()

    def outlines(self, cell: Cell) -> Sequence[Edit | Mark]:
        """What would be made with the pointer here."""
        return ()


class DragTool(Tool):
    """A tool that does nothing until the button comes up, and so can be given up with Esc."""

    _start: Cell | None = None

    def finish(self, start: Cell, end: Cell) -> None:
        raise NotImplementedError

    def preview(self, start: Cell, end: Cell) -> Sequence[Edit | Mark]:
        raise NotImplementedError

    def idle(self, cell: Cell) -> Sequence[Edit | Mark]:
        """What to show before the button goes down."""
        return ()

    def press(self, cell: Cell) -> None:
        self._start = cell

    def release(self, cell: Cell) -> None:
        start, self._start = self._start, None
        if start:
            self.finish(start, cell)

    def cancel(self) -> None:
        self._start = None

    def outlines(self, cell: Cell) -> Sequence[Edit | Mark]:
        return self.preview(self._start, cell) if self._start else self.idle(cell)


def region_between(first: Cell, second: Cell) -> Region:
    """The rectangle with two cells at opposite corners."""
    (left, right), (top, bottom) = (sorted(pair) for pair in zip(first, second, strict=True))
    return Region(left, top, right + 1 - left, bottom + 1 - top)


def centre(cell: Cell) -> Point:
    return cell[0] + 0.5, cell[1] + 0.5
