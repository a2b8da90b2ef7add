"""The tool that asks the terrain what a game would: what is here, where the ground is, and what a ray hits."""

from functools import partial

from editor.marks import LineMark, Mark, RingMark, TextMark
from editor.tools.tool import Cell, Tool, centre
from editor.worker.session import Session
from sim.base.units import Point
from sim.measures import queries
from sim.world.world import World

_NORMAL_CELLS = 14


class ProbeTool(Tool):
    name = "Probe"
    key = "P"
    icon = "mdi6.crosshairs-question"
    hint = "Point to see the material and the ground below. Drag to cast a ray."
    _origin: Cell | None = None

    def hover(self, cell: Cell | None) -> None:
        source = None
        if cell:
            at = centre(cell)
            source = partial(ray_marks, centre(self._origin), at) if self._origin else partial(ground_marks, at)
        self.context.worker.send(Session.set_mark_source, source)

    def press(self, cell: Cell) -> None:
        self._origin = cell

    def release(self, cell: Cell) -> None:
        self._origin = None  # the ray stays until the pointer moves on


def ground_marks(at: Point, world: World) -> list[Mark]:
    if (material := queries.material_at(world, at)) is None:
        return []
    ground = queries.surface(world, *at)
    if queries.is_solid(world, at):
        return [TextMark(at, f"{material}, solid")]
    if ground is None:
        return [TextMark(at, f"{material}, not solid; no ground below")]
    foot = (at[0], float(ground))
    return [
        LineMark([at, foot], "cool", dashed=True),
        RingMark(foot, 1.5, "cool"),
        TextMark(at, f"{material}, not solid; ground at row {ground}"),
    ]


def ray_marks(start: Point, end: Point, world: World) -> list[Mark]:
    if (hit := queries.raycast(world, start, end)) is None:
        return [LineMark([start, end], "good"), TextMark(end, "no hit")]
    (x, y), (out_x, out_y) = hit.point, hit.normal
    return [
        LineMark([start, hit.point], "accent"),
        LineMark([hit.point, end], "faint", dashed=True),
        LineMark([hit.point, (x + _NORMAL_CELLS * out_x, y + _NORMAL_CELLS * out_y)], "cool"),
        RingMark(hit.point, 1.5, "accent"),
        TextMark(end, f"{hit.material} at {x:.1f}, {y:.1f}; normal {out_x:.2f}, {out_y:.2f}"),
    ]
