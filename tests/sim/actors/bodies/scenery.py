"""Edits and readings that the tests of bodies share."""

from pathlib import Path

from scenes.format import reader, writer
from scenes.io import json_text
from tests.worlds import unexpected


def ball(x, y, radius=3, name="it", **rest):
    return {"op": "body", "name": name, "shape": "ball", "radius": radius, "at": [x, y], **rest}


def box(x, y, width=6, height=6, name="it", **rest):
    return {"op": "body", "name": name, "shape": "box", "size": [width, height], "at": [x, y], **rest}


def body(timeline, name="it"):
    return timeline.world.bodies.get(name)


def path(timeline, ticks, name="it"):
    """A body after each of the next ticks."""
    states = []
    for _ in range(ticks):
        timeline.step()
        states.append(body(timeline, name))
    return states


def reopened(scene, timeline):
    """The timeline after a trip through a file's text."""
    text = json_text.layout(writer.to_document(scene.at(timeline)))
    return reader.from_document(json_text.parse(text.encode()), Path(), unexpected).open()
