"""Where a scene's terrain was imported from, so that it can be imported again."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from scenes.model.image_edit import ImageEdit
from sim.base import progress
from sim.base.units import Extent, Label, Region
from sim.cells.shades import PERIOD
from sim.edits.copying import Paste
from sim.engine import snapshot
from sim.engine.editing import apply_edit
from sim.model.clipping import Clipping
from sim.world.world import World


class Origin(Struct, frozen=True, omit_defaults=True):
    image: ImageEdit  # the paths and options, without the files
    terrain: Paste  # only the materials that it gave, to tell the user's changes from the image's
    size: Extent | None = None  # of the image, in cells
    digest: Label = ""  # of the files

    @classmethod
    def of(cls, image: ImageEdit, size: Extent, world: World) -> "Origin":
        """`world` holds the image's terrain and nothing else."""
        paths = {key: str(Path(name).absolute()) for key in ("path", "art") if (name := getattr(image, key))}
        return cls(
            replace(image, data=b"", art_data=b"", **paths), outline(world), size, digest_of(image.data, image.art_data)
        )

    @property
    def image_size(self) -> Extent:
        """A file with no `size` has the terrain's, which is the same unless its world has been resized."""
        return self.size or self.terrain.cells.size

    @property
    def paths(self) -> list[Path]:
        return [Path(name) for name in (self.image.path, self.image.art) if name]

    def shifted(self, frame: Region) -> "Origin":
        return replace(self, image=self.image.shifted(frame), terrain=self.terrain.shifted(frame))

    def seen_from(self, folder: Path) -> "Origin":
        """With paths that are relative to a scene's folder, so that the two can be moved together."""
        paths = {}
        for key in ("path", "art"):
            with suppress(ValueError):  # there is no name, or it is on another drive
                paths[key] = Path(os.path.relpath(getattr(self.image, key), folder)).as_posix()
        return replace(self, image=replace(self.image, **paths))

    def found_in(self, folder: Path) -> "Origin":
        paths = {
            key: os.path.normpath(folder.absolute() / name)
            for key in ("path", "art")
            if (name := getattr(self.image, key))
        }
        return replace(self, image=replace(self.image, **paths))


def digest_of(data: bytes, art_data: bytes) -> str:
    return hashlib.sha256(data + art_data).hexdigest()[:32]


def outline(world: World) -> Paste:
    return Paste(cells=Clipping.cut(world.cells, world.settings.materials, world.cells.region, plain=True))


def refreshed(origin: Origin, built: World) -> tuple[snapshot.Snapshot, Origin]:
    """Imports the file again. Cells of `built`, a world at tick 0, that hold another material than it gave are kept."""
    before, fresh = World(built.size, built.settings), World(built.size, built.settings)
    apply_edit(before, origin.terrain)
    size = (image := origin.image.embedded(Path())).size()
    apply_edit(fresh, image)
    remembered = Origin.of(image, size, fresh)
    for layer in built.cells.slots:
        fresh.cells.slot(layer)
    for tile in progress.tracked(built.cells.region.tiles(PERIOD)):
        changed = before.cells.material[tile.slices] != built.cells.material[tile.slices]
        np.copyto(fresh.cells.matter[tile.slices], built.cells.matter[tile.slices], where=changed)
        for layer in fresh.cells.slots:
            kept = built.cells.layer(layer)[tile.slices] if layer in built.cells.slots else 0
            np.copyto(fresh.cells.layer(layer)[tile.slices], kept, where=changed)
        fresh.cells.derive(tile)
    return snapshot.take(fresh), remembered
