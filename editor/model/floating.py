"""A selection that has been lifted, and has not been put down.

Each move is made afresh from the scene as it was, so the selection loses nothing off the edge of the world, and what it
passes over comes back. Any other change to the scene puts it down.
"""

from typing import NamedTuple

from editor.model.document import Document
from scenes.library.prefabs import Prefab, objects_in
from scenes.objects import changing
from scenes.objects.affine import Affine
from scenes.objects.listing import SceneObject
from sim.edits.copying import Transform
from sim.edits.edit import Edit
from sim.edits.orientation import Orientation
from sim.edits.painting import Rect
from sim.edits.selection import Selection
from sim.engine.timeline import Timeline


class Floating(NamedTuple):
    base: Timeline  # as it was before the selection was lifted
    source: Selection
    objects: list[SceneObject]
    shown: Selection  # where it is now
    orientation: Orientation
    state: tuple[int, int]  # the document's revision and tick, with it there

    @classmethod
    def lifted(cls, document: Document, selection: Selection, with_objects: bool) -> "Floating":
        base = document.timeline.branch(document.timeline.tick)
        objects = objects_in(base, selection) if with_objects else []
        return cls(base, selection, objects, selection, Orientation(), state_of(document))

    def log(self) -> list[Edit]:
        """With it put down where it is."""
        transform = Affine.placing(self.source.region, self.orientation, self.shown.region)
        cells = self.source.clipped(self.base.world.cells.region)
        target, turned = transform.region(cells.region), self.orientation.region(cells.region)
        moving = Transform(
            within=cells.area(), by=(target.x - turned.x, target.y - turned.y), **self.orientation._asdict()
        )
        return changing.moved(self.base, self.objects, transform, [moving])

    def log_without(self) -> list[Edit]:
        cells = self.source.clipped(self.base.world.cells.region)
        erasing = Rect(material="air", at=cells.region[:2], size=cells.region[2:], within=cells.area())
        return changing.deleted(self.base, self.objects, [erasing])

    def prefab(self) -> Prefab:
        prefab = Prefab.cut(self.base, self.source, bool(self.objects))
        return prefab if self.orientation == Orientation() else prefab.oriented(self.orientation)


def state_of(document: Document) -> tuple[int, int]:
    return document.revision, document.timeline.tick
