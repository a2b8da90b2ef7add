"""Worlds with magnets in them."""

import numpy as np

from sim.rules.magnetics.model import sources_of
from tests.worlds import rect, scene

VERSIONS = ("jacobi", "poles", "fantasy", "saturating")
LOOSE_RULES = [
    {"powder": "repose", "liquid": "pressure"},
    {"powder": "load", "liquid": "mass"},
    {"powder": "classic", "liquid": "pools"},
    {"powder": "margolus", "liquid": "swap"},
]


def box(name, material, x, y, width, height, **rest):
    return {
        "op": "body",
        "name": name,
        "shape": "box",
        "material": material,
        "at": [x, y],
        "size": [width, height],
        **rest,
    }


def disc(material, x, y, radius):
    return {"op": "circle", "material": material, "at": [x, y], "radius": radius}


def sprinkled(size, share=0.25, seed=1):
    rows = ["".join(row) for row in np.where(np.random.default_rng(seed).random(size[::-1]) < share, "f", ".")]
    return {"op": "grid", "rows": rows, "legend": {"f": "filings"}}


def field_at(timeline, x, y):
    """As a complex number."""
    return complex(*sources_of(timeline.world).field.at((x, y)))


def jumble(seed, size=(131, 67), bodies=False, lively=False, **keys):
    """A scene of magnets, iron, filings and ferrofluid among other matter. A lively one is also disturbed."""
    random = np.random.default_rng(seed)

    def spot():
        return [int(random.integers(8, side - 8)) for side in size]

    loose = ("filings", "ferrofluid", "water", "sand", "filings", "ferrofluid")
    edits = [disc(material, *spot(), int(random.integers(4, 11))) for material in loose]
    edits += [
        rect(material, *spot(), *random.integers(4, 18, 2).tolist()) for material in ("magnet", "magnet left", "iron")
    ]
    edits.append({"op": "stroke", "material": "stone", "points": [spot(), spot()]})
    if bodies or lively:
        edits += [box("bar", "magnet right", *spot(), 12, 6, angle=0.4), box("lump", "iron", *spot(), 7, 7)]
    if lively:
        edits += [
            box("hand", "magnet", *spot(), 8, 14, held=True),
            {"op": "hold", "tick": 20, "body": "hand", "at": spot(), "speed": 25, "angle": 1},
            {"op": "blast", "tick": 60, "at": spot(), "radius": 9},
            rect("magnet down", *spot(), 9, 9, tick=100),
            rect("air", *spot(), 30, 20, tick=130),
            {"op": "release", "tick": 150, "body": "hand"},
        ]
    return scene(size, *edits, seed=seed, **({"edges": {"right": "open"}} if lively else {}), **keys)
