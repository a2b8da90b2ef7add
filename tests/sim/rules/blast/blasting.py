"""What the tests of blasts share."""

import math

from tests.worlds import built

VERSIONS = {"blast": "sedov", "debris": "pixel", "collider": "hybrid", "powder": "repose", "liquid": "swap"}


def blasted(size, *edits, **keys):
    return built(size, *edits, **VERSIONS | keys)


def blast(x, y, radius, tick=1):
    return {"op": "blast", "tick": tick, "at": [x, y], "radius": radius}


def ball(name, x, y, radius=3, **rest):
    return {"op": "body", "name": name, "shape": "ball", "radius": radius, "at": [x, y], **rest}


def circle(material, x, y, radius):
    return {"op": "circle", "material": material, "at": [x, y], "radius": radius}


def speed(timeline, name):
    body = timeline.world.bodies.get(name)
    return math.hypot(body.vx, body.vy)
