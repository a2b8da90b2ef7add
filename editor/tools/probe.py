"""Asks the terrain what a game would: what is here, where the ground is, and what a ray hits."""

from functools import partial

from editor.marks import Line, Mark, Note, Ring
from editor.tools.tool import Bench, Cell, Tool, centre
from editor.worker.session import Session
from sim import queries
from sim.units import Point
from sim.world import World

_NORMAL_CELLS = 14


class Probe(Tool):
    name = "Probe"
    key = "P"
    icon = "mdi6.crosshairs-question"
    hint = "Point to see the material and the ground below. Drag to cast a ray."

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self._origin: Cell | None = None

    def hover(self, cell: Cell | None) -> None:
        survey = None
        if cell:
            survey = partial(cast, centre(self._origin), centre(cell)) if self._origin else partial(sound, centre(cell))
        self.bench.worker.send(Session.survey, survey)

    def press(self, cell: Cell) -> None:
        self._origin = cell

    def release(self, cell: Cell) -> None:
        self._origin = None  # the ray stays until the pointer moves on


def sound(at: Point, world: World) -> list[Mark]:
    if (material := queries.material_at(world, at)) is None:
        return []
    ground = queries.surface(world, *at)
    if queries.is_solid(world, at):
        return [Note(at, f"{material}, solid")]
    if ground is None:
        return [Note(at, f"{material}, not solid; no ground below")]
    foot = (at[0], float(ground))
    return [
        Line([at, foot], "cool", dashed=True),
        Ring(foot, 1.5, "cool"),
        Note(at, f"{material}, not solid; ground at row {ground}"),
    ]


def cast(start: Point, end: Point, world: World) -> list[Mark]:
    if (hit := queries.raycast(world, start, end)) is None:
        return [Line([start, end], "good"), Note(end, "no hit")]
    (x, y), (out_x, out_y) = hit.point, hit.normal
    return [
        Line([start, hit.point], "accent"),
        Line([hit.point, end], "faint", dashed=True),
        Line([hit.point, (x + _NORMAL_CELLS * out_x, y + _NORMAL_CELLS * out_y)], "cool"),
        Ring(hit.point, 1.5, "accent"),
        Note(end, f"{hit.material} at {x:.1f}, {y:.1f}; normal {out_x:.2f}, {out_y:.2f}"),
    ]
