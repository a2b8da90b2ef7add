"""Worlds with ants in them, and ways to look at the ants."""

import numpy as np

from sim.actors.ants.state import FATAL_HARM
from sim.rules.ants.pheromones import LAYERS
from tests.worlds import built, rect

VERSIONS = ("forage", "dig", "colony")
GROUND = 24


def ants(x, y, count=1, **rest):
    return {"op": "ants", "at": [x, y], "count": count, **rest}


def circle(material, x, y, radius, **rest):
    return {"op": "circle", "material": material, "at": [x, y], "radius": radius, **rest}


def field(material, *edits, size=(96, 72), count=40, version="colony", **keys):
    """Level ground that holds tunnels, with ants in the middle of it."""
    ground = rect(material, 0, GROUND, size[0], size[1] - GROUND)
    colony = ants(size[0] // 2, GROUND - 1, count)
    return built(size, ground, *edits, colony, **{"powder": "load", "ants": version, **keys})


def places(timeline):
    """Of the living."""
    swarm = timeline.world.ants.swarm
    return [(int(ant["x"]), int(ant["y"])) for ant in swarm[swarm["harm"] < FATAL_HARM]]


def pheromone(timeline, which):
    return timeline.world.cells.layer(LAYERS[which])


def reachable(passable, start):
    """The cells joined to `start`, side to side."""
    found = np.zeros_like(passable)
    found[start[1], start[0]] = True
    while True:
        grown = found.copy()
        grown[1:] |= found[:-1]
        grown[:-1] |= found[1:]
        grown[:, 1:] |= found[:, :-1]
        grown[:, :-1] |= found[:, 1:]
        if np.array_equal(grown := grown & passable, found):
            return found
        found = grown
