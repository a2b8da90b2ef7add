"""Worlds for tests, drawn in text or listed as edits."""

from pathlib import Path
from textwrap import dedent

import numpy as np

from scenes.format import reader
from sim.base.units import Region
from sim.cells.grid import FULL
from sim.engine.catalogue import FAMILIES
from sim.measures.registry import MEASURES
from sim.measures.subject import Subject

LEGEND = {
    ".": "air",
    "#": "stone",
    "s": "sand",
    "d": "dirt",
    "w": "water",
    "o": "oil",
    "h": "honey",
    "g": "gas",
    "W": "wood",
    "f": "fire",
}


def unexpected(warning):
    raise AssertionError(f"unexpected warning: {warning}")


def scene(size, *edits, **keys):
    """A scene. A key that names a family, such as `liquid="swap"`, chooses its version."""
    versions = {name: keys.pop(name) for name in list(keys) if name in FAMILIES}
    document = {"siltworks": 1, "size": list(size), "versions": versions, "edits": list(edits), **keys}
    return reader.from_document(document, Path(), unexpected)


def built(size, *edits, ticks=0, **keys):
    """The timeline of a `scene`, after `ticks`."""
    timeline = scene(size, *edits, **keys).open(threads=1)
    timeline.seek(ticks)
    return timeline


def drawn(text, *edits, legend=None, **keys):
    """The timeline of a world drawn with `LEGEND`."""
    lines = rows(text)
    grid = {"op": "grid", "rows": lines, "legend": LEGEND | (legend or {})}
    return built((len(lines[0]), len(lines)), grid, *edits, **keys)


def rows(text):
    return dedent(text).split()


def picture(timeline, legend=None):
    """The world as rows of `LEGEND`."""
    letters = {name: letter for letter, name in (LEGEND | (legend or {})).items()}
    names = timeline.world.settings.materials.names
    return ["".join(letters.get(names[cell], "?") for cell in row) for row in timeline.world.cells.material]


def rect(material, x, y, width, height, **rest):
    return {"op": "rect", "material": material, "at": [x, y], "size": [width, height], **rest}


def measure(timeline, name, material=None, region=None, body=None, joint=None):
    return MEASURES[name].read(timeline.world, Subject(material, region and Region(*region), body, joint))


def amounts(timeline, material):
    """How full each cell is of one material."""
    world = timeline.world
    wanted = world.cells.material == world.settings.materials.id_of(material)
    return np.where(wanted, world.cells.amounts(world.cells.region) / FULL, 0.0)


def settle(timeline, within):
    """Runs until nothing moves, which must happen `within` so many ticks. Returns the timeline."""
    limit = timeline.tick + within
    while measure(timeline, "rest_tick") is None:
        assert timeline.tick <= limit, f"{timeline.world.active} cells still move after {within} ticks"
        timeline.step()
    return timeline


def newest(size, *edits, **keys):
    """`built`, under the defaults of edition 2."""
    return built(size, *edits, catalogue=2, **keys)


def body(name, shape, x, y, size, material="wood", **rest):
    """A ball of a radius, or a box of a width and height."""
    extent = {"radius": size} if shape == "ball" else {"size": list(size)}
    return {"op": "body", "name": name, "shape": shape, "at": [x, y], "material": material, **extent, **rest}


def blast(x, y, radius, tick=1):
    return {"op": "blast", "at": [x, y], "radius": radius, "tick": tick}


def fronts_until(timeline, tick):
    """The charge of each front that starts on the way to a tick."""
    found = []
    while timeline.tick < tick:
        timeline.step()
        found += [front.charge for front in timeline.world.blasts.fronts if front.state.age == 1]
    return found
