"""Turns a painting into the steps of a level's script. Its shape becomes cells, so the runtime needs no geometry."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from scenes.runtime import contents
from sim.base.units import Region
from sim.cells.masks import Mask
from sim.cells.shades import PERIOD
from sim.edits import shapes
from sim.edits.copying import Fill, Paste
from sim.edits.heating import Heat
from sim.edits.painting import Canvas, Painting, Pattern, Shape, Stroke
from sim.embedded import script
from sim.physics.heat.assignment import most_change
from sim.world.world import World


class Step(NamedTuple):
    fields: dict[str, Any]  # of a row of `STEPS`
    data: NDArray[Any] | None = None  # for `SHAPES`, or if it is a `LAYER`, for `WORDS`


def can_play(edit: Painting, world: World) -> bool:
    """Not if it selects cells by what they hold, moves them, or brings new materials."""
    keeps_table = not isinstance(edit, Paste) or edit.revise(world.settings) is world.settings
    is_known = isinstance(edit, Shape | Pattern | Fill | Heat | Paste)
    return is_known and keeps_table and all(area.is_fixed for area in edit.areas)


def steps_of(edit: Painting, world: World) -> Iterator[Step]:
    canvas, materials = edit.canvas(world), world.settings.materials
    if isinstance(edit, Pattern):
        for tile, where, ids in edit.drawn(materials, canvas.region):
            yield _step(canvas, tile, where, ids)
    elif isinstance(edit, Paste):
        yield from _pasting(edit, canvas)
    elif isinstance(edit, Heat):
        for tile in canvas.tiles(edit.bounds):
            where = shapes.stroke(tile, edit.points, edit.radius)
            yield _step(canvas, tile, where, 0, op=script.HEAT, most=most_change(edit.step))
    elif isinstance(edit, Fill) and not (box := edit.limit(canvas.region).clipped(world.cells.region)).empty:
        everywhere, (x, y) = np.ones((box.height, box.width), np.bool_), edit.at
        yield _step(canvas, box, everywhere, materials.id_of(edit.material), op=script.FILL, x=x, y=y)
    elif isinstance(edit, Shape):
        spray = {}
        if isinstance(edit, Stroke) and edit.brush == "spray":  # which cells it leaves depends on the tick
            edit, spray = replace(edit, brush="round"), {"sprays": True, "phase": shapes.spray_phase(edit.points[-1])}
        for tile, where in edit.covered(canvas.region):
            if where.any():
                yield _step(canvas, tile, where, materials.id_of(edit.material), **spray)


def _pasting(edit: Paste, canvas: Canvas) -> Iterator[Step]:
    matter, layers = edit.planes(canvas.world.settings, edit.cells)
    planes = {0: matter} | {layer.key: plane for layer, plane in layers.items() if layer in contents.layers()}
    for tile in edit.place.clipped(canvas.region).tiles(PERIOD):
        ids = matter[part := tile.slices_in(edit.place)].astype(np.uint8)
        yield _step(canvas, tile, ids != 0, ids)
        for key, plane in planes.items():
            if plane[part].any():
                yield Step({"op": script.LAYER, "layer": key, **_box(tile)}, plane[part].astype(np.uint32))


def _step(canvas: Canvas, tile: Region, where: Mask, material: int | NDArray[np.uint8], **more: Any) -> Step:
    where, is_one = canvas.selected(tile, where), isinstance(material, int)
    fields = {
        "op": script.PAINT,
        "material": material if is_one else script.NONE,
        **_box(tile),
        **canvas.style._asdict(),
    }
    if is_one and where.all():
        return Step(fields | more | {"row": script.NONE})
    return Step(fields | more, where * (np.uint16(1) + (np.uint16(0) if is_one else material)))


def _box(tile: Region) -> dict[str, int]:
    return dict(zip(("left", "top", "right", "bottom"), tile.box, strict=True))
