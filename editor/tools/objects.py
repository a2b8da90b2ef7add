"""The tool that selects, moves, resizes, turns, duplicates and deletes objects of every kind."""

import math
from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from editor.marks import HandleMark, LineMark, Mark, TextMark
from editor.model.object_marks import outline
from editor.model.object_selection import bodies_at, reach
from editor.requests import object_requests
from editor.tools.handles import TURNER, Handles, Side, Snap
from editor.tools.options import BoolOption, ButtonOption, NumberOption, Option, bound
from editor.tools.tool import Cell, Tool, centre, region_between
from scenes.objects.affine import Affine
from scenes.objects.listing import SceneObject, box_of, middle
from sim.edits.joints import AddJoint

_COPY_CELLS = 8  # how far from its original a duplicate is put
_MOST_SNAPPED_TO = 500


class _Drag(NamedTuple):
    start: Cell
    chosen: Sequence[SceneObject]  # none, for a box that selects
    snap: Snap
    grip: Side | str | None = None  # a handle, or the key of a joint's end


class ObjectTool(Tool):
    name = "Objects"
    key = "Shift+V"
    icon = "mdi6.cursor-default-outline"
    hint = "Click or box objects to select them; Shift adds. Drag to move, or drag a handle to resize or turn."
    grid, to_objects = 1, False
    _drag: _Drag | None = None

    def options(self) -> Sequence[Option]:
        return [
            NumberOption("Snap", (1, 256), *bound(self, "grid"), "cells"),
            BoolOption("To objects", *bound(self, "to_objects"), "Draws edges and middles to those of other objects."),
            ButtonOption("Flip ↔", partial(self._flip, -1, 1)),
            ButtonOption("Flip ↕", partial(self._flip, 1, -1)),
            ButtonOption("Duplicate", self.duplicate, "Ctrl+D"),
            ButtonOption("Delete", self.delete, "Delete"),
        ]

    def select_all(self) -> None:
        context = self.context
        context.select_objects([each for each in context.objects.ids if context.picks.can_pick(each.kind)])

    def duplicate(self) -> None:
        ids, step = [each.id for each in self._chosen], math.ceil(_COPY_CELLS / self.grid) * self.grid
        self.context.change_objects(object_requests.duplicate, ids, Affine().moved(step, step))

    def delete(self) -> None:
        self.context.change_objects(object_requests.delete, [each.id for each in self._chosen])
        self.context.select_objects([])

    def nudge(self, dx: int, dy: int) -> None:
        self._apply(self._chosen, Affine().moved(self.grid * dx, self.grid * dy), "Move")

    def press(self, cell: Cell) -> None:
        context, ids = self.context, self.context.picks.ids
        grip, found = self._grip_at(cell), context.object_at(cell)
        if grip is None and found and context.shift:
            context.select_objects([each for each in ids if each != found.id] if found.id in ids else [*ids, found.id])
        elif grip is None and found and found.id not in ids:
            context.select_objects([found.id])
        self._drag = _Drag(cell, self._chosen if grip or found else (), self._snap(), grip)

    def release(self, cell: Cell) -> None:
        context, drag, self._drag = self.context, self._drag, None
        if drag and not drag.chosen:
            boxed = context.objects.within(region_between(drag.start, cell)) if cell != drag.start else []
            found = [each.id for each in boxed if context.picks.can_pick(each.id.kind)]
            context.select_objects([*dict.fromkeys([*context.picks.ids, *found])] if context.shift else found)
        elif drag and cell != drag.start and isinstance(drag.grip, str):
            context.change_objects(object_requests.change, drag.chosen[0].id, self._rerouted(drag, drag.grip, cell))
        elif drag and cell != drag.start:
            self._apply(drag.chosen, *self._transform(drag, cell)[:2])

    def cancel(self) -> None:
        if self._drag is None:
            self.context.select_objects([])
        self._drag = None

    def marks(self) -> Sequence[Mark]:
        return [] if self._drag else [HandleMark(at, grip == TURNER) for grip, at in self._grips().items()]

    def outlines(self, cell: Cell) -> Sequence[Mark]:
        zoom, drag = self.context.zoom, self._drag
        if not drag:
            found = None if self._grip_at(cell) else self.context.object_at(cell)
            return [outline(found, "text", zoom=zoom), TextMark(cell, found.name)] if found else []
        if not drag.chosen:
            return [LineMark.around(region_between(drag.start, cell), "accent")]
        if isinstance(drag.grip, str):
            return [LineMark([drag.chosen[0].points[drag.grip != "end"], centre(cell)], "accent")]
        transform, _, note = self._transform(drag, cell)
        ghosts = [outline(each, "text", transform, zoom) for each in self.context.objects.with_joints(drag.chosen)]
        return [*ghosts, TextMark(cell, note)] if cell != drag.start else []

    @property
    def _chosen(self) -> list[SceneObject]:
        picks = self.context.picks
        return self.context.objects.chosen(each for each in picks.ids if each.kind not in picks.locked)

    def _grips(self) -> dict[Any, tuple[float, float]]:
        chosen = self._chosen
        if len(chosen) == 1 and isinstance(joint := chosen[0].edit, AddJoint) and joint.end:
            return {"start" if joint.start else "at": chosen[0].points[0], "end": joint.end}
        return handles.places(self.context.zoom) if (handles := Handles.around(chosen)) else {}

    def _grip_at(self, cell: Cell) -> Side | str | None:
        grips, point, handles = self._grips(), centre(cell), Handles.around(self._chosen)
        if not grips or (handles and handles.holds(point)):
            return None
        nearest = min(grips, key=lambda grip: math.dist(grips[grip], point))
        return nearest if math.dist(grips[nearest], point) <= reach(self.context.zoom) else None

    def _snap(self) -> Snap:
        objects, picks = self.context.objects, self.context.picks
        ids = [each for each in objects.ids if each.kind not in {*picks.hidden, "joint"}] if self.to_objects else []
        others = objects.chosen(each for each in ids[-_MOST_SNAPPED_TO:] if each not in picks.ids)
        return Snap.among(others, self.grid, reach(self.context.zoom))

    def _transform(self, drag: _Drag, cell: Cell) -> tuple[Affine, str, str]:
        """With its verb, and a note for the pointer."""
        (dx, dy), shift = (cell[0] - drag.start[0], cell[1] - drag.start[1]), self.context.shift
        handles = Handles.around(drag.chosen)
        if handles and drag.grip == TURNER:
            turning, angle = handles.turning(centre(drag.start), centre(cell), math.radians(15 if shift else 1))
            return turning, "Turn", f"{math.degrees(angle):.0f}°"
        if handles and isinstance(drag.grip, tuple):
            resizing, (width, height) = handles.resizing(drag.grip, (dx, dy), drag.snap, shift)
            return resizing, "Resize", f"{width:.4g} × {height:.4g}"
        way = (dx, dy) if not shift else (dx, 0) if abs(dx) > abs(dy) else (0, dy)
        moving = drag.snap.moving(box_of(drag.chosen), way)
        return moving, "Move", "{:+.4g}, {:+.4g}".format(*moving.origin)

    def _rerouted(self, drag: _Drag, key: str, cell: Cell) -> dict[str, Any]:
        """A rope's or a spring's end takes hold of whatever it is dropped on, and the length is measured afresh."""
        joint, point = drag.chosen[0].edit, centre(cell)
        if not isinstance(joint, AddJoint) or joint.length is None:
            return {key: point}
        other = joint.body if key == "end" else joint.to
        under = next((body.name for body in bodies_at(self.context.bodies, point) if body.name != other), None)
        return {key: point, "length": None} | ({"to": under} if key == "end" else {"body": under or joint.body})

    def _flip(self, across: int, down: int) -> None:
        self._apply(chosen := self._chosen, Affine().scaled(across, down, middle(box_of(chosen))), "Flip")

    def _apply(self, chosen: Sequence[SceneObject], transform: Affine, verb: str) -> None:
        if chosen and transform != Affine():
            self.context.change_objects(object_requests.move, [each.id for each in chosen], transform, verb)
