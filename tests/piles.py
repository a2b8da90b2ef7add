"""Heaps of powder for tests, and measures of their shape."""

import math

import numpy as np

from tests.worlds import amounts, built, rect, settle


def heights(timeline, material="sand"):
    return amounts(timeline, material).sum(axis=0)


def holes(timeline, material="sand"):
    """How many cells of something else lie under the material."""
    filled = amounts(timeline, material) > 0
    return int((np.maximum.accumulate(filled, axis=0) & ~filled).sum())


def flanks(timeline, material="sand"):
    """For each side of a heap, the angle of the line that fits it best, and how far it strays from that line."""
    profile = heights(timeline, material)
    peak = int(profile.argmax())
    found = []
    for side in (profile[peak::-1], profile[peak:]):
        side = side[side > 0]
        across = np.arange(side.size)
        slope, top = np.polyfit(across, side, 1)
        stray = np.abs(side - top - slope * across).max() / math.hypot(1, slope)
        found.append((math.degrees(math.atan(-slope)), float(stray)))
    return found


def poured(degrees, width, grains=1800, material="sand", **keys):
    """A settled heap, poured from a spout of some width."""
    spout = {"op": "emitter", "material": material, "at": [170 - width // 2, 0], "size": [width, 1]}
    ticks = grains // width
    materials = {material: {"repose_degrees": degrees}}
    return settle(built((340, 170), spout | {"until": ticks}, materials=materials, ticks=ticks, **keys), 3000)


def collapsed(degrees, material="sand", **keys):
    """What is left of a column."""
    materials = {material: {"repose_degrees": degrees}}
    return settle(built((340, 170), rect(material, 160, 70, 20, 100), materials=materials, **keys), 3000)
