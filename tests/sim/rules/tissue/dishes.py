"""Worlds and references for the tests of tissue and regrowth."""

import numpy as np

from tests.worlds import amounts, built

VERSIONS = ("colony", "automata", "culture")
LEGEND = {"t": "tissue", "c": "core", "x": "husk"}


def blot(material, x, y, radius, **rest):
    return {"op": "circle", "material": material, "at": [x, y], "radius": radius, **rest}


def context(side, *edits, **keys):
    """A square world without gravity."""
    return built((side, side), *edits, **{"gravity": "none", **keys})


def cells_of(timeline, material="tissue"):
    return amounts(timeline, material) > 0


def naive_crowding(density):
    """Lenia's polynomial ring of radius 13, in floating point and one offset at a time."""
    height, width = density.shape
    padded, total, weights = np.pad(density.astype(float), 13), np.zeros(density.shape), 0.0
    for dy, dx in np.ndindex(27, 27):
        distance = np.hypot(dx - 13, dy - 13) / 13
        weight = (4 * distance * (1 - distance)) ** 4 if distance < 1 else 0
        total += weight * padded[dy : dy + height, dx : dx + width]
        weights += weight
    return total / weights


def naive_bump(crowding, middle, reach):
    return np.maximum(1 - ((crowding - middle) / reach) ** 2, 0) ** 4


def beside(mask):
    padded = np.pad(mask, 1)
    return padded[:-2, 1:-1] | padded[2:, 1:-1] | padded[1:-1, :-2] | padded[1:-1, 2:]
