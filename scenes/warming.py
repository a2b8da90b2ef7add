"""Compiles kernels before they are needed, by running small scenes that use them."""

import os
from contextlib import suppress

from scenes import examples, laws, reader
from scenes.picture.painter import paint
from scenes.scene import Scene
from sim import catalogue
from sim.edits.bodies import AddBody
from sim.edits.painting import Rect

_TICKS = 30


def warm_everything() -> None:
    """Liquid takes longest, so it comes first. A waiting editor is meanwhile working through the picture and powder."""
    with suppress(Exception):  # whatever fails here fails again where it is used, and is reported there
        for material in ("water", "gas"):
            edits = (Rect(material=material, at=(4, 4), size=(8, 8)),)
            Scene(size=(16, 16), edits=edits).open(threads=1).seek(_TICKS)
        raft = (Rect(material="water", at=(0, 8), size=(16, 8)), AddBody(shape="box", size=(4, 4), at=(8, 4)))
        Scene(size=(16, 16), edits=raft).open(threads=1).seek(_TICKS)
        if hasattr(os, "nice"):
            os.nice(15)
        for path in examples.paths().values():
            timeline = reader.read(path, print).open(threads=1)
            timeline.seek(_TICKS)
            paint(timeline.world)
        for name, family in catalogue.FAMILIES.items():
            for version in family.versions:
                laws.random_scene({name: version.id}, 0, lively=True).open(threads=1).seek(5 * _TICKS)
