"""Prefabs: cells, objects and the materials that they need, apart from any scene."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Annotated, Any, NamedTuple, cast

import numpy as np
from msgspec import Meta, structs

from scenes.io.image_files import Pixels, packed
from scenes.library.materials import MaterialSet, changed_materials
from scenes.model.body_names import BodyNames
from scenes.model.image_edit import DEFAULT_THRESHOLD
from scenes.model.material_names import with_names
from scenes.objects.affine import Affine
from scenes.objects.copying import copies, descriptions, own_name, transformed_together
from scenes.objects.listing import Objects, SceneObject
from sim.base.colors import OPAQUE
from sim.base.errors import InputError, within
from sim.base.limits import check_size
from sim.base.references import references
from sim.base.units import Cell, Label, Region
from sim.edits.copying import Paste
from sim.edits.edit import Edit
from sim.edits.orientation import Orientation
from sim.edits.registry import PlainEdit
from sim.edits.selection import Selection
from sim.engine.catalogue import default_settings
from sim.engine.timeline import Timeline
from sim.engine.triggers import Trigger
from sim.model.clipping import Clipping
from sim.model.materials import MaterialTable
from sim.model.settings import Settings

Side = Annotated[int, Meta(ge=1)]


class Placed(NamedTuple):
    """What a prefab comes to in one scene."""

    materials: MaterialTable  # the scene's, with any that it brings
    renamed: dict[str, str]  # those that the scene has in another form
    edits: list[Edit]


class Prefab(MaterialSet, frozen=True, kw_only=True):
    about: Label = ""
    size: tuple[Side, Side]
    edits: tuple[PlainEdit | Trigger, ...] = ()  # which count from its top-left corner
    thumbnail: bytes = b""  # a PNG file

    @classmethod
    def cut(cls, timeline: Timeline, selection: Selection, with_objects: bool = True) -> "Prefab":
        world = timeline.world
        if not (selection := selection.clipped(world.cells.region)):
            raise InputError("nothing is selected")
        region, table = selection.region, world.settings.materials
        objects = descriptions(objects_in(timeline, selection)) if with_objects else []
        moved = transformed_together(objects, Affine().moved(-region.x, -region.y), table)
        return cls.of_cells(Clipping.cut(world.cells, table, region, where=selection.mask), world.settings, moved)

    @classmethod
    def of_cells(cls, cells: Clipping, settings: Settings, objects: Sequence[Edit] = ()) -> "Prefab":
        edits = (Paste(cells=cells), *objects)
        names = changed_materials(settings, {name for edit in edits for name in edit.named_materials().values()})
        return cls.of(settings, names, size=cells.size, edits=edits)

    @classmethod
    def of_pixels(cls, rgba: Pixels, material: str, settings: Settings) -> "Prefab":
        """An image's opaque pixels, as the artwork of one material."""
        check_size(rgba.shape[1], rgba.shape[0])
        if not (opaque := rgba[..., 3] >= DEFAULT_THRESHOLD).any():
            raise InputError("the image has no opaque pixels")
        planes = np.array([opaque, (packed(rgba) | OPAQUE) * opaque], "<u4")
        return cls.of_cells(Clipping.of(planes, ("air", material)), settings)

    @property
    def region(self) -> Region:
        return Region(0, 0, *self.size)

    def settings(self) -> Settings:
        """Those of a scene that holds only this."""
        return replace(default_settings(), materials=self.table())

    def check(self) -> None:
        check_size(*self.size, ".size")
        settings, names = self.settings(), BodyNames(None, ())
        for nth, edit in enumerate(self.edits):
            with within(f".edits[{nth}]"):
                if edit.tick:
                    raise InputError("a prefab's edits are all made as it is placed, and have no `tick`", ".tick")
                settings = edit.revise(settings)
                names.check_joint(edit)
                names.note(edit)

    def oriented(self, orientation: Orientation) -> "Prefab":
        target = Region(0, 0, *orientation.region(self.region)[2:])
        edits = transformed_together(self.edits, Affine.placing(self.region, orientation, target), self.table())
        return structs.replace(self, size=target[2:], edits=cast(Any, tuple(edits)), thumbnail=b"")

    def placed(
        self, at: Cell, orientation: Orientation, table: MaterialTable, beside: Iterable[Edit], renaming: bool = True
    ) -> Placed:
        """`at` is its top-left corner once it is turned, and its objects take names that those `beside` it lack."""
        table, names = self.beside(table, renaming)
        transform = Affine.placing(self.region, orientation, Region(*at, *orientation.region(self.region)[2:]))
        return Placed(table, names, copies(with_names(self.edits, names), transform, beside, table))


class PlacePrefab(Edit, frozen=True, kw_only=True, tag="prefab"):
    """Stands for the edits of a prefab's file. They take its place as it is read, so no saved scene needs the file."""

    path: Annotated[str, Meta(min_length=1)]
    at: Cell = (0, 0)
    flip_x: bool = False
    flip_y: bool = False
    turns: Annotated[int, Meta(ge=-3, le=3)] = 0

    def placed(self, prefab: Prefab, table: MaterialTable, beside: Iterable[Edit]) -> Placed:
        placed = prefab.placed(self.at, Orientation(self.flip_x, self.flip_y, self.turns % 4), table, beside)
        return placed._replace(edits=[structs.replace(edit, tick=self.tick) for edit in placed.edits])


def objects_in(timeline: Timeline, selection: Selection) -> list[SceneObject]:
    """With any trigger that has no area of its own, and watches or works one of them."""
    objects = Objects.of(timeline)
    found = objects.where(selection.__contains__)
    names = {own_name(each.edit) for each in found}
    names = {(kind, name.casefold()) for kind, name in names if name}
    placeless = (each for each in objects.logged if not each.points)
    return found + [
        each for each in placeless if any((kind, name.casefold()) in names for _, kind, name in references(each.edit))
    ]


def renaming_notice(names: dict[str, str]) -> str:
    changes = ", ".join(f"{old!r} as {new!r}" for old, new in sorted(names.items()))
    return f"the scene has other materials of the prefab's names, so it takes {changes}"
