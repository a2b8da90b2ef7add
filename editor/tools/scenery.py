"""The brush that paints the backdrop, the back wall and the foreground."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from msgspec.structs import replace

from editor.marks import Mark, RingMark
from editor.model.gestures import Gesture
from editor.requests import look_requests
from editor.requests.look_requests import LAYER_TITLES
from editor.tools.options import ChoiceOption, ColorOption, Option, bound
from editor.tools.tool import Cell, Tool, ToolContext, centre
from sim.base.errors import InputError
from sim.base.units import Color
from sim.base.validation import convert
from sim.model.look import Clip, Decal, LayerName

_PAINTS, _ERASES = "paint", "erase"


class _SceneryDrag(NamedTuple):
    gesture: Gesture
    layer: LayerName
    brush: Decal  # a stroke with no points
    last: Cell
    moves: list[list[Decal]]  # for each, a stroke and its reflections


class SceneryTool(Tool):
    name = "Scenery"
    key = "Shift+P"
    icon = "mdi6.image-edit-outline"
    hint = "Drag to paint a layer of scenery, or with Shift to do the opposite. It changes no cell."

    def __init__(self, context: ToolContext) -> None:
        super().__init__(context)
        self.mode = _PAINTS
        self.color = "#5c4a3a"
        self._drag: _SceneryDrag | None = None

    def options(self) -> Sequence[Option]:
        layers = {title: name for name, title in LAYER_TITLES.items()}
        return [
            self.context.size_option(),
            ChoiceOption(
                "Layer",
                tuple(layers),
                LAYER_TITLES[self.context.scenery_layer],
                lambda title: setattr(self.context, "scenery_layer", layers[title]),
            ),
            ChoiceOption("Does", (_PAINTS, _ERASES), *bound(self, "mode")),
            ColorOption("Colour", self.color, self._use_color),
            *self.context.style.mirror_options(),
        ]

    def press(self, cell: Cell) -> None:
        layer = self.context.scenery_layer
        gesture = Gesture.named(f"{'Erase' if self._erases else 'Paint'} the {LAYER_TITLES[layer]}")
        brush = Decal(color=None if self._erases else self.color)
        if selection := self.context.selection:
            region = selection.region
            brush = replace(brush, within=Clip(at=region[:2], size=region[2:], bits=selection.area().bits))
        self._drag = _SceneryDrag(gesture, layer, brush, cell, [])
        self.drag(cell)

    def drag(self, cell: Cell) -> None:
        """Each move is a stroke of its own, so that the painter draws only what is new."""
        if drag := self._drag:
            context, self._drag = self.context, drag._replace(last=cell)
            cells, brush = dict.fromkeys((drag.last, cell)), replace(drag.brush, radius=context.radius + 0.5)
            strokes = context.style.mirrored(
                lambda mirror: replace(brush, points=tuple(map(mirror, cells))), context.size
            )
            drag.moves.append(strokes)
            for stroke in strokes:
                context.worker.send(look_requests.add, drag.layer, stroke, drag.gesture)

    def release(self, cell: Cell) -> None:
        self.cancel()

    def cancel(self) -> None:
        drag, self._drag = self._drag, None
        if drag:
            strokes = [stroke for reflection in zip_longest(*drag.moves) for stroke in reflection if stroke]
            self.context.worker.send(look_requests.join_strokes, drag.layer, strokes, drag.gesture)

    def outlines(self, cell: Cell) -> Sequence[Mark]:
        return [RingMark(centre(cell), self.context.radius + 0.5, "bad" if self._erases else "text")]

    @property
    def _erases(self) -> bool:
        return (self.mode == _ERASES) != self.context.shift

    def _use_color(self, text: str | None) -> None:
        try:
            self.color = convert(text or "", Color)
        except InputError as error:
            self.context.host.show_error(f"Colour: {error}.")
