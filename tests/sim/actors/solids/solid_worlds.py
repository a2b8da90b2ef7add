"""Worlds with deformable solids in them."""

import numpy as np

from tests.worlds import built, measure, rect


def solid(x, y, **rest):
    return {"op": "solid", "at": [x, y], **rest}


def block(material, x, y, width, height, **rest):
    """The edits that paint a rectangle and make a solid of it."""
    return rect(material, x, y, width, height), solid(x, y, size=[width, height], **rest)


def ball(x, y, radius, material="iron", **rest):
    return {"op": "body", "name": "ball", "shape": "ball", "radius": radius, "at": [x, y], "material": material, **rest}


def crate(x, y, width, height, material="wood", **rest):
    shape = {"shape": "box", "size": [width, height]}
    return {"op": "body", "name": "crate", **shape, "at": [x, y], "material": material, **rest}


def cantilever(material, length, depth, *edits, **keys):
    """A beam that is pinned to the world's left edge, with its top at row 10."""
    return built((length + 10, 60), *block(material, 0, 10, length, depth, pinned=True), *edits, **keys)


def sizes(timeline):
    """Of the pieces, largest first."""
    return sorted(timeline.world.solids.pieces.sizes.tolist(), reverse=True)


def rested(timeline, within=600):
    limit = timeline.tick + within
    timeline.step()
    while measure(timeline, "rest_tick") is None:
        assert timeline.tick < limit, f"still moving at {measure(timeline, 'solid.speed')} cells a second"
        timeline.step()
    return timeline


def momentum(timeline):
    """Of the solids and the rigid bodies together."""
    world, cells = timeline.world, timeline.world.solids.cells
    mass = world.settings.materials.records["density"][cells["material"]]
    bodies = [body.mass(world.settings.materials) * np.array([body.vx, body.vy]) for body in world.bodies.all()]
    return np.array([mass @ cells["vx"], mass @ cells["vy"]]) + sum(bodies)
