"""Exports a world, and turns polygons back into cells."""

import json

import numpy as np
from PIL import Image

from scenes.export.exporter import export
from sim.base.units import Region
from sim.edits import shapes
from tests.worlds import built, rect

AWKWARD_TEXTS = [
    '<b>&amp;"quoted"</b>',
    'two\nlines\r\n[node name="x" type="node"]',
    "=1+1",
    "Höhle 洞窟 🐛",
    "back\\slash\\",
    "a/b:c.d@e%f",
    "",
    "..",
    "twin",
    "twin",
    "twin2",
]


def level(*more, **keys):
    """Ground with a cave, a pond, a heap, an icy ledge, a marker and two bodies."""
    return built(
        (70, 45),
        rect("stone", 0, 25, 70, 20),
        {"op": "circle", "material": "air", "at": [15, 35], "radius": 5},
        rect("water", 40, 25, 12, 6),
        rect("sand", 28, 22, 6, 3),
        rect("ice", 55, 10, 9, 3),
        {"op": "marker", "name": "spawn", "at": [8, 20.5]},
        {"op": "body", "name": "ball", "shape": "ball", "radius": 4, "at": [12, 9], "angle": 2, "material": "rubber"},
        {"op": "body", "name": "crate", "shape": "box", "size": [14, 6], "at": [36, 10], "angle": 0.5},
        *more,
        **keys,
    )


def sponge(holes, **keys):
    """The edit for a square of stone with that many holes a side, which takes a few parts for each."""
    rows = ["##" * holes + "#", "#." * holes + "#"] * holes
    return {"op": "grid", "rows": [*rows, rows[0]], "legend": {"#": "stone", ".": "air"}, **keys}


def named_awkwardly():
    markers = [{"op": "marker", "name": text, "at": [1, 1]} for text in AWKWARD_TEXTS]
    material = AWKWARD_TEXTS[1]
    body = {"op": "body", "name": AWKWARD_TEXTS[0], "shape": "ball", "radius": 1, "at": [4, 2]}
    return built((8, 8), rect(material, 0, 6, 8, 2), body, *markers, materials={material: {"like": "stone"}})


def write(timeline, to, path, tolerance=0, include=()):
    """Returns the warnings."""
    warnings = []
    export(timeline.world, to, path, tolerance, include, warn=warnings.append)
    return warnings


def colliders(timeline, folder, tolerance=0, include=()):
    write(timeline, "colliders", folder / "out.json", tolerance, include)
    return json.loads((folder / "out.json").read_bytes())


def pixels(path):
    with Image.open(path) as image:
        return np.array(image.convert("RGBA"))


def cells_of(timeline, *materials):
    table = timeline.world.settings.materials
    return np.isin(timeline.world.cells.material, [table.id_of(name) for name in materials])


def layers(polygons, size):
    """How many of the polygons hold each cell's centre."""
    total = np.zeros(size[::-1], np.int16)
    for points in polygons:
        region = shapes.around(points, 0).clipped(Region(0, 0, *size))
        total[region.slices] += shapes.polygon(region, points)
    return total
