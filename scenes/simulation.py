"""The class behind `import siltworks`. It takes the same names and values as a scene file."""

import os
import warnings
from collections.abc import Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from functools import partial
from operator import attrgetter
from pathlib import Path
from typing import Annotated, Any

import msgspec
import numpy as np
from numpy.typing import ArrayLike, NDArray

from scenes.export import exporter
from scenes.format import reader, writer
from scenes.format.scene_file import VERSION, AnyEdit
from scenes.io import image_files
from scenes.library import storage, using
from scenes.library.materials import MaterialSet
from scenes.library.prefabs import PlacePrefab, Prefab, renaming_notice
from scenes.model import inputs, looks, material_names, reimport
from scenes.model.body_names import NAMED, BodyNames
from scenes.model.checks import Check, MeasureReader, Outcome, run_checks
from scenes.model.image_edit import DEFAULT_THRESHOLD, Byte, ImageEdit
from scenes.model.scene import Scene
from scenes.objects import changing
from scenes.objects.affine import Affine
from scenes.objects.copying import copies, descriptions, taken_names
from scenes.objects.listing import Objects, SceneObject, box_of, middle
from scenes.output import reports
from scenes.picture.painter import paint
from sim.base.errors import InputError, unknown, within
from sim.base.units import Label, Name, Point, Position, Rectangle, Region, Tick
from sim.base.validation import convert
from sim.cells.sprites import Overlap, PlacedSprite, checked
from sim.cells.thread_pool import MAX_THREADS
from sim.edits.bodies import RemoveBody
from sim.edits.edit import Edit, revised
from sim.edits.joints import AddJoint
from sim.edits.masks import Stencil
from sim.edits.selection import Selection
from sim.measures import queries, routes
from sim.measures.conditions import check_subject
from sim.measures.queries import terrain_overlap
from sim.measures.registry import volumes, world_hash
from sim.model import editions
from sim.model.look import LAYER_NAMES, Look

PathLike = str | os.PathLike[str]
ObjectKey = str | Sequence[str | int] | Mapping[str, Any]
"""An object's name, its `id`, or its whole entry in `Simulation.objects`."""

Threads = Annotated[int, msgspec.Meta(ge=1, le=MAX_THREADS)]


@dataclass(frozen=True, eq=False)
class _FileSprite(PlacedSprite):
    path: Path


class Simulation:
    """A scene, and its world at one tick. Make one with `new`, `load` or `from_image`."""

    def __init__(self, scene: Scene, threads: int | None = None) -> None:
        self._scene = scene
        self._files = set(inputs.of_scene(scene))  # which grows with each save
        self._body_names = BodyNames(scene.start, scene.edits)
        self._timeline = scene.open(_argument("threads", threads, Threads | None))

    @property
    def tick(self) -> int:
        return self._timeline.tick

    @property
    def size(self) -> tuple[int, int]:
        return self._timeline.size

    @property
    def versions(self) -> dict[str, str]:
        """The version that each family is using."""
        return dict(self._timeline.world.settings.versions)

    @property
    def hash(self) -> str:
        return world_hash(self._timeline.world)

    @property
    def volume(self) -> dict[str, float]:
        """How much there is of each material, in full cells."""
        return volumes(self._timeline.world)

    @property
    def bodies(self) -> list[dict[str, Any]]:
        return reports.bodies(self._timeline.world)

    @property
    def image_changed(self) -> bool:
        """Whether the image that it was imported from has changed since."""
        return reimport.is_stale(self._scene.origin)

    @property
    def look(self) -> dict[str, Any] | None:
        """A copy of it as a scene file has it, or None for the plain picture."""
        return msgspec.json.decode(msgspec.json.encode(self._timeline.scenery.look), type=dict[str, Any] | None)

    def set_look(self, look: str | dict[str, Any] | None) -> None:
        """Takes a preset's name, the keys of a look, or None. It holds for the whole run, and changes no cell."""
        with within("look"):
            new = looks.embedded(convert(_plain(look), Name | Look | None), Path())
        paths = (decal.path for layer in LAYER_NAMES for decal in getattr(new, layer, ()))
        self._scene, self._timeline.scenery.look = replace(self._scene, look=new).made_from(*paths), new

    def edit(self, op: str, **fields: Any) -> None:
        """Makes an edit, such as `edit("rect", material="sand", at=(0, 0), size=(8, 8))`. Its tick defaults to now."""
        with within("$"):
            edit = convert(_plain({"op": op, "tick": self.tick, **fields}), AnyEdit)
            edit.revise(self._timeline.world.settings)
            if isinstance(edit, PlacePrefab):
                self._place(edit)
                return
            if isinstance(edit, ImageEdit):
                edit = edit.embedded(Path(), _warn, self.size)
                self._scene = self._scene.made_from(edit.path, edit.art)
            if isinstance(edit, AddJoint):
                earlier = self._timeline.edits[: self._timeline.count_until(edit.tick)]
                BodyNames(self._scene.start, earlier).check_joint(edit)
            edit = self._body_names.respelt(edit, _warn)
            if edit.tick == self.tick:
                self._timeline.add(edit)
            else:
                self._rewrite([*self._timeline.edits, edit])
        if isinstance(edit, NAMED | RemoveBody):
            self._follow_names(edit)

    def objects(self, region: Sequence[int] | None = None) -> list[dict[str, Any]]:
        """The bodies, joints, markers, emitters, drains, charges and triggers, or those that are in a region.

        Each is the edit that would make it as it is now, with an `id` for `change`, `delete` and `move`.
        """
        found, area = Objects.of(self._timeline), _argument("region", region, Rectangle | None)
        listed = found.within(Region(*area)) if area else found.all()
        return [{"id": tuple(each.id), **msgspec.to_builtins(each.edit)} for each in listed]

    def change(self, which: ObjectKey, **fields: Any) -> None:
        """Changes some keys of an object: a body or a joint from now on, and any other for the whole run."""
        (old,) = self._chosen([which])
        with within("$"):
            self._replace_log(changing.edited(self._timeline, old, _plain(fields)))
        if "name" in fields:
            self._scene = replace(self._scene, checks=changing.renamed_checks(self._scene.checks, old, fields["name"]))

    def delete(self, *which: ObjectKey) -> None:
        self._replace_log(changing.deleted(self._timeline, self._chosen(which)))

    def move(
        self,
        *which: ObjectKey,
        by: Sequence[float] = (0, 0),
        turn: float = 0.0,
        scale: Sequence[float] = (1, 1),
        about: Sequence[float] | None = None,
        copy: bool = False,
    ) -> None:
        """Scales, turns and then moves objects, or copies of them, about their middle. A scale of −1 mirrors."""
        chosen, timeline = self._chosen(which), self._timeline
        pivot = _argument("about", about, Point | None) or middle(box_of(chosen))
        if not all(factors := _argument("scale", scale, Point)):
            raise InputError("a scale cannot be 0", "scale")
        transform = Affine().scaled(factors[0], factors[1], pivot).turned(_argument("turn", turn, Position), pivot)
        transform = transform.moved(*_argument("by", by, Point))
        if copy:
            found = descriptions(Objects.of(timeline).with_joints(chosen))
            made = copies(found, transform, taken_names(timeline), timeline.world.settings.materials)
            self._replace_log(changing.added(timeline, made))
        else:
            self._replace_log(changing.moved(timeline, chosen, transform))

    def keep_prefab(self, path: PathLike, region: Sequence[int], objects: bool = True) -> None:
        """Writes a region's cells and objects, with the materials that they need, for the `prefab` edit to place."""
        inputs.check_output(Path(path), self._files)
        area = Region(*_argument("region", region, Rectangle)).clipped(self._timeline.world.cells.region)
        storage.write(Prefab.cut(self._timeline, Selection.of(area), objects), Path(path))

    def keep_material(self, path: PathLike, name: str) -> None:
        """Writes a material, with its reactions and the scene's own materials that it turns into."""
        inputs.check_output(Path(path), self._files)
        settings, name = self._timeline.world.settings, _argument("name", name, Name)
        settings.materials.id_of(name, "name")
        storage.write(MaterialSet.of(settings, [name]), Path(path))

    def add_material(self, path: PathLike) -> None:
        """Takes a file's materials from the start, in place of any of the same names."""
        self._replay(using.with_replaced_materials(self._whole, storage.read_materials(Path(path))))

    def rename_material(self, name: str, new: str) -> None:
        self._replay(material_names.renamed(self._whole, _argument("name", name, Name), new))

    def delete_material(self, name: str, replacement: str | None = None) -> None:
        """One that is in use needs a `replacement`, which may be air."""
        heir = _argument("replacement", replacement, Name | None)
        self._replay(material_names.deleted(self._whole, _argument("name", name, Name), heir))

    def carve(self, sprite: PlacedSprite | None = None, **shape: Any) -> None:
        """Empties a sprite's cells, a circle (`at` and `radius`) or a polygon (`points`)."""
        self.deposit("air", sprite, **{"over": "all", **shape})

    def deposit(self, material: str, sprite: PlacedSprite | None = None, **shape: Any) -> None:
        """Fills the air in a shape, given as for `carve`. With `over="all"` it replaces whatever is there."""
        fields = {"material": material, "over": "air", **shape}
        if sprite is None:
            self.edit("polygon" if "points" in shape else "circle", **fields)
        elif moved := shape.keys() & {"at", "size", "bits"}:
            raise InputError("a sprite brings its own shape and place; move it with `placed`", min(moved))
        else:
            stencil = Stencil.of(checked(sprite), self._timeline.world.cells.region, material)
            self.edit("mask", at=stencil.at, size=stencil.size, bits=stencil.bits, **fields)
            if isinstance(sprite, _FileSprite):
                self._scene = self._scene.made_from(sprite.path)

    def set(self, key: str, value: Any) -> None:
        """From now on, changes a family's version, a parameter, a material's property or a setting of the world."""
        name = _argument("key", key, Name)
        value = _argument(name, value, Name if name in self.versions else Any)
        if name in self.versions:
            self.edit("use", family=key, version=value)
        else:
            self.edit("set", key=key, value=value)

    def step(self, ticks: int = 1) -> None:
        self.seek(self.tick + _argument("ticks", ticks, Tick))

    def seek(self, tick: int) -> None:
        """Goes to any tick, earlier or later."""
        self._timeline.seek(_argument("tick", tick, Tick))

    def measure(
        self,
        measure: str,
        material: str | None = None,
        region: Sequence[int] | None = None,
        body: str | None = None,
        **names: str,
    ) -> float | str | None:
        """A measure's value now, or None if there is nothing to measure. `names` are a check's, such as `joint`."""
        check = self._check(measure, {"material": material, "region": region, "body": body, **names})
        check_subject(check.measure, check.subject, self._timeline.world.settings.materials)
        measure_reader, tick = MeasureReader(check.measure, check.subject), self.tick
        self._timeline.seek(max(tick - measure_reader.lead_ticks, 0))
        measure_reader.observe(self._timeline.world)
        self._timeline.seek(tick)
        return measure_reader.read(self._timeline.world)

    def route(self, start: str, to: str) -> list[dict[str, Any]] | None:
        """The edits that take the playtest's character from one marker to another from now on, or None."""
        edits = routes.route(self._timeline.world, _argument("start", start, Label), _argument("to", to, Label))
        return [{"tick": edit.tick, **msgspec.to_builtins(edit)} for edit in edits] if edits else None

    def is_solid(self, x: float, y: float) -> bool:
        """Whether a point is in static matter or powder."""
        return queries.is_solid(self._timeline.world, _argument("point", (x, y), Point))

    def material_at(self, x: float, y: float) -> str | None:
        """None outside the world."""
        return queries.material_at(self._timeline.world, _argument("point", (x, y), Point))

    def surface(self, x: float, y: float = 0) -> int | None:
        """The row of the first solid cell in a column, from `y` down, or None."""
        return queries.surface(self._timeline.world, *_argument("point", (x, y), Point))

    def raycast(self, start: Sequence[float], end: Sequence[float]) -> queries.Hit | None:
        """Where the line from one point to another first meets a solid cell, or None."""
        return queries.raycast(self._timeline.world, _argument("start", start, Point), _argument("end", end, Point))

    def overlap(self, sprite: PlacedSprite) -> Overlap:
        """`pixels` if the sprite covers a solid cell, `boxes` if there is only one in its box, or else `clear`."""
        return terrain_overlap(self._timeline.world, checked(sprite))

    def pin(self, measure: str, **fields: Any) -> None:
        """Adds a check, such as `pin("volume", material="water", min=100)`. Its tick defaults to now."""
        check = self._check(measure, fields)
        with within("$"):
            check.validate(self._timeline.world.settings.materials)
        self._scene = replace(self._scene, checks=(*self._scene.checks, check))

    def test(self) -> list[Outcome]:
        """Runs the checks from tick 0, in a world of their own."""
        scene = self._whole
        with closing(scene.open(self._timeline.sweep_pool.threads)) as timeline:
            return run_checks(timeline, map(self._body_names.respelt, scene.checks))

    def arrays(self) -> dict[str, NDArray[Any]]:
        """Copies of the grid: `material` (an index into `names`), `amount` and `temperature`."""
        return reports.arrays(self._timeline.world)

    def picture(self) -> NDArray[np.uint8]:
        """The world as the editor shows it, in height-by-width RGBA."""
        return paint(self._timeline.world)

    def save(self, path: PathLike) -> None:
        writer.write(self._scene.at(self._timeline), Path(path))
        self._files.add(Path(path).absolute())

    def export(
        self, to: str, path: PathLike, *, tolerance: float = exporter.DEFAULT_TOLERANCE, include: Sequence[str] = ()
    ) -> list[Path]:
        """Writes the world in a format of `siltworks export`, such as `png` or `runtime`, and returns the files."""
        names, timeline = [include] if isinstance(include, str) else include, self._timeline
        kept, title = self._files | self._scene.images, self._scene.name
        write = partial(exporter.export, warn=_warn, inputs=kept, later=timeline.later, title=title)
        return write(timeline.world, to, Path(path), _plain(tolerance), names)

    @property
    def _whole(self) -> Scene:
        return self._scene.at(self._timeline).restarted()

    def _replay(self, scene: Scene) -> None:
        (timeline := scene.timeline(self._timeline.sweep_pool.threads)).seek(self.tick)
        self._timeline.close()
        self._scene, self._timeline = scene, timeline

    def _place(self, edit: PlacePrefab) -> None:
        table = self._timeline.world.settings.materials
        placed = edit.placed(storage.read_prefab(Path(edit.path)), table, taken_names(self._timeline))
        if placed.materials is not table:
            old, self._timeline = self._timeline, using.with_more_materials(self._timeline, placed.materials)
            old.close()
        self._replace_log([*self._timeline.edits, *placed.edits])
        if placed.renamed:
            _warn(renaming_notice(placed.renamed))

    def _check(self, measure: str, fields: dict[str, Any]) -> Check:
        """`from_` stands for `from`, which Python keeps for itself."""
        fields = {key.removesuffix("_"): value for key, value in fields.items()}
        with within("$"):
            check = convert(_plain({"measure": measure, "tick": self.tick, **fields}), Check)
        return self._body_names.respelt(check, _warn)

    def _chosen(self, which: Sequence[ObjectKey]) -> list[SceneObject]:
        listed = Objects.of(self._timeline).all()
        named: dict[object, SceneObject] = {each.name.casefold(): each for each in reversed(listed)}
        known = named | {each.id: each for each in listed}
        keys = [key["id"] if isinstance(key, Mapping) else key for key in which]
        keys = [key.casefold() if isinstance(key, str) else tuple(key) for key in keys]
        if missing := [key for key in keys if key not in known]:
            raise unknown("object", missing[0], map(str, named))
        return [known[key] for key in keys]

    def _replace_log(self, edits: Sequence[Edit]) -> None:
        revised(self._timeline.start.settings, sorted(edits, key=attrgetter("tick")))
        self._rewrite(edits)
        self._body_names = BodyNames(self._scene.start, self._timeline.edits)

    def _rewrite(self, edits: Sequence[Edit]) -> None:
        self._timeline.rewrite(edits, tick := self.tick)
        self._timeline.seek(tick)

    def _follow_names(self, edit: Edit) -> None:
        """A new body can be the one that a later edit already names, as it would be in a saved scene."""
        if edit == (log := self._timeline.edits)[-1]:
            self._body_names.note(edit)
        else:
            self._body_names = BodyNames(self._scene.start, log)
            if (edits := [*map(self._body_names.respelt, log)]) != log:
                self._rewrite(edits)


def new(width: int, height: int, *, threads: int | None = None, **keys: Any) -> Simulation:
    """An empty world. `keys` are those of a scene file, such as `seed`, `edges` and `versions`."""
    document = _plain({"siltworks": VERSION, "size": [width, height], **keys})
    return Simulation(reader.from_document(document, Path(), _warn), threads)


def load(path: PathLike, *, threads: int | None = None) -> Simulation:
    """A scene file, at the tick where it was saved."""
    return Simulation(reader.read(Path(path), _warn), threads)


def from_image(
    path: PathLike, *, threads: int | None = None, catalogue: int = editions.FIRST, **options: Any
) -> Simulation:
    """A world made of an image's terrain. `options` are those of the `image` edit."""
    with within("$"):
        image = convert(_plain({"op": "image", "path": path, **options}), ImageEdit)
    with within("catalogue"):
        edition = editions.checked(_plain(catalogue))
    return Simulation(Scene.of_image(image, _warn, edition), threads)


def sprite(source: PathLike | ArrayLike, *, threshold: int = DEFAULT_THRESHOLD, **pose: Any) -> PlacedSprite:
    """The pixels whose alpha is at or above `threshold`, in an image file or an array of RGBA, alpha or booleans.

    `pose` is any of `at` (its centre), `angle`, `scale`, `flip_x` and `flip_y`.
    """
    if isinstance(source, str | os.PathLike):
        plain = sprite(image_files.read(Path(source)), threshold=threshold, **pose)
        return _FileSprite(plain.pixels, plain.pose, Path(source).absolute())
    alpha = _alpha(source)
    opaque = alpha if alpha.dtype == np.bool_ else alpha >= _argument("threshold", threshold, Byte)
    return PlacedSprite.of(opaque).placed(**pose)


def _alpha(source: ArrayLike) -> NDArray[Any]:
    with suppress(ValueError):  # rows of different lengths
        array = np.asarray(source)
        if array.dtype.kind in "biu" and (array.ndim == 2 or array.shape[2:] == (4,)):
            return array if array.ndim == 2 else array[..., 3]
    raise InputError("expected an image file, or rows of booleans, of alpha from 0 to 255, or of RGBA", "source")


def _argument(name: str, value: Any, kind: Any) -> Any:
    with within(name):
        return convert(_plain(value), kind)


def _plain(value: Any) -> Any:
    """Python's and NumPy's values as JSON's."""
    if isinstance(value, dict):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if isinstance(value, np.ndarray | np.generic):
        return _plain(value.tolist())
    return os.fspath(value) if isinstance(value, os.PathLike) else value


def _warn(text: str) -> None:
    warnings.warn(text, stacklevel=2)
