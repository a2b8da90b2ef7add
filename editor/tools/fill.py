"""Tools that act on the material under the pointer: flood fill and the eyedropper."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from editor.marks import ImageMark, Mark, TextMark
from editor.model.gestures import Gesture
from editor.tools.options import BoolOption, Option, bound
from editor.tools.tool import Cell, Tool
from editor.worker.session import Session
from sim.base.colors import rgb_of
from sim.base.units import Region
from sim.edits.copying import Fill
from sim.edits.selection import Selection
from sim.measures import queries
from sim.model.material import Material
from sim.world.world import World

_PREVIEWED_CELLS = 320  # from the pointer, each way
_PREVIEW_ALPHA = 110


class FillTool(Tool):
    name = "Fill"
    key = "G"
    icon = "mdi6.format-color-fill"
    hint = "Click to fill everything that is joined to that cell and made of the same material."
    level = False

    def options(self) -> Sequence[Option]:
        level = BoolOption("Up to a level", *bound(self, "level"), "Fills no higher than the row that you click.")
        return [level, *self.context.style.options(self.context.materials)[1:]]

    def hover(self, cell: Cell | None) -> None:
        self.context.worker.send(
            Session.set_mark_source, cell and partial(_fill_marks, self._fill(cell), self.context.selection)
        )

    def press(self, cell: Cell) -> None:
        context = self.context
        context.submit(
            context.mirrored(lambda mirror: self._fill(mirror(cell))),
            Gesture.named(f"Fill with {context.material}"),
        )
        self.hover(None)

    def _fill(self, cell: Cell) -> Fill:
        return Fill(material=self.context.material, at=cell, level=self.level)


class EyedropperTool(Tool):
    name = "Eyedropper"
    key = "I"
    icon = "mdi6.eyedropper-variant"
    hint = "Click to take up the material under the pointer."

    def hover(self, cell: Cell | None) -> None:
        self.context.worker.send(Session.set_mark_source, cell and partial(_name_marks, cell))

    def press(self, cell: Cell) -> None:
        self.context.ask(lambda session: queries.material_at(session.world, cell), self._take)

    def _take(self, material: str | None) -> None:
        if material and material != "air":
            self.context.host.choose_material(material)


def _fill_marks(fill: Fill, selection: Selection | None, world: World) -> list[Mark]:
    color = world.settings.materials.get(fill.material, Material()).color
    tint = np.array([*rgb_of(color), _PREVIEW_ALPHA], np.uint8).view(np.uint32)[0]
    near = Region(*fill.at, 1, 1).grown(_PREVIEWED_CELLS)
    reached = fill.reach(world, near.clipped(selection.region) if selection else near)
    tiles = ((tile, where & selection.over(tile) if selection else where) for tile, where in reached)
    return [ImageMark(tile, (where * tint)[..., None].view(np.uint8)) for tile, where in tiles if where.any()]


def _name_marks(cell: Cell, world: World) -> list[Mark]:
    return [TextMark(cell, material)] if (material := queries.material_at(world, cell)) else []
