"""Writes a world in one of the formats."""

import math
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import ExitStack
from functools import partial
from itertools import product
from pathlib import Path
from typing import Annotated, NamedTuple

from msgspec import Meta

from scenes.export import colliders, games, godot, pictures, tiled
from scenes.export.job import Contents, ExportJob
from scenes.export.level import Level, loose_materials
from scenes.export.parts import BOX2D_SCALE, box2d_scale
from scenes.io import files
from scenes.model.inputs import check_output
from scenes.model.scene import Warn
from scenes.phrases import counted
from scenes.picture.scenery.layers import picture_of
from sim.base import progress
from sim.base.errors import InputError, unknown, within
from sim.base.units import Name, Region
from sim.base.validation import convert
from sim.edits.edit import Edit
from sim.embedded import colliders as embedded_colliders
from sim.model.look import LAYER_NAMES, LayerName
from sim.model.materials import MaterialTable
from sim.world.world import World

DEFAULT_TOLERANCE, MAX_TOLERANCE = 1.0, embedded_colliders.MAX_TOLERANCE
SHEET_SIDE = 8192
"""Larger artwork is cut into several files, because engines and graphics cards limit the size of a texture."""

Tolerance = Annotated[float, Meta(ge=0, le=MAX_TOLERANCE)]


class ExportFormat(NamedTuple):
    about: str
    suffix: str  # or nothing, for a folder
    build: Callable[[ExportJob], Contents]
    plays: bool = False  # whether it holds the runtime

    def check_output(self, path: Path, inputs: Collection[Path]) -> None:
        if self.suffix:
            check_output(path, inputs)
        else:
            files.check_folder(path)


def export(
    world: World,
    to: str,
    path: Path,
    tolerance: float = DEFAULT_TOLERANCE,
    include: Iterable[str] = (),
    *,
    warn: Warn,
    inputs: Collection[Path] = (),
    later: Sequence[Edit] = (),
    title: str = "",
) -> list[Path]:
    """Writes `path`, and any pictures that it refers to, and returns them all. It will not replace one of `inputs`.

    `include` names loose materials that get colliders too. `warn` is told whatever the files leave out. `later` is
    the rest of the log, for the formats that play.
    """
    chosen, notes = format_named(to), list[str]()
    with within("tolerance"):
        tolerance = convert(tolerance, Tolerance)
    with within("include"):
        names = included(include, world.settings.materials)
    chosen.check_output(path, inputs)
    if len(world.solids.cells) and not chosen.plays:
        notes.append("deformable solids are left out")
    contents = chosen.build(ExportJob(world, path, tolerance, names, notes.append, later, title or path.stem))
    with files.folders_for(() if chosen.suffix else contents):
        _write_all(contents, inputs)
    for note in notes:
        warn(note)
    return list(contents)


def format_named(name: str) -> ExportFormat:
    if (folded := str(name).casefold()) not in FORMATS:
        raise unknown("format", name, FORMATS)
    return FORMATS[folded]


def included(names: Iterable[str], materials: MaterialTable) -> list[str]:
    """The names as the table spells them."""
    folded = [convert(name, Name) for name in names]
    if 0 in map(materials.id_of, folded):
        raise InputError("air cannot have colliders")
    return folded


def _write_all(contents: Contents, inputs: Collection[Path]) -> None:
    """No file takes its place until all are whole, and the one that refers to the others goes last."""
    for path in contents:
        check_output(path, inputs)
    with ExitStack() as drafts:
        for path, data in progress.tracked(contents.items()):
            stream = drafts.enter_context(files.atomic_write(path))
            stream.write(data)
            stream.flush()


def _png(job: ExportJob) -> Contents:
    _mention_bodies(job)
    return {job.path: pictures.png(pictures.artwork(job.world))}


def _png_of_part(job: ExportJob, *, loose: bool) -> Contents:
    _mention_bodies(job)
    terrain, rest = pictures.split(pictures.artwork(job.world), job.world, loose_materials(job.world, job.include))
    return {job.path: pictures.png(rest if loose else terrain)}


def _mask(job: ExportJob) -> Contents:
    _mention_bodies(job)
    return {job.path: pictures.mask_png(job.world, job.warn)}


def _scenery(job: ExportJob, *, layer: LayerName) -> Contents:
    if (look := job.world.scenery.look) is None:
        raise InputError(f"the scene has no {layer}, because it has no look")
    if (rgba := picture_of(job.world, layer)) is None:
        raise InputError(f"the scene's {layer} is {'hidden' if layer in look.hidden else 'empty'}")
    return {job.path: pictures.png(rgba)}


def _colliders(job: ExportJob) -> Contents:
    level = _level(job)
    _mention_slivers(job, level)
    return {job.path: colliders.text(level).encode()}


def _tiled(job: ExportJob) -> Contents:
    level, (artwork, images) = _level(job), _artwork(job, "tiled")
    _mention_slivers(job, level)
    return {job.path: tiled.text(level, artwork).encode(), **images}


def _godot(job: ExportJob) -> Contents:
    level, (artwork, images) = _level(job), _artwork(job, "godot")
    atlas, places = _beside(job.path, "godot-bodies"), list[Region]()
    if level.bodies:
        rgba, places = pictures.body_atlas(level.bodies, level.materials)
        images[atlas] = pictures.png(rgba)
    return {job.path: godot.text(level, artwork, atlas.name, places, job.warn).encode(), **images}


def _level(job: ExportJob) -> Level:
    level = Level.of(job.world, job.tolerance, job.include)
    if level.left_out:
        job.warn(f"loose materials get no colliders unless they are included; left out: {', '.join(level.left_out)}")
    if not level.pieces:
        job.warn("there is no terrain to make colliders of")
    return level


def _mention_bodies(job: ExportJob) -> None:
    if count := len(job.world.bodies.all()):
        job.warn(f"the picture shows only cells; left out: {counted(count, 'body', 'bodies')}")


def _mention_slivers(job: ExportJob, level: Level) -> None:
    covers = [*(piece.convex for piece in level.pieces + level.liquids), *level.body_parts.values()]
    if scales := [scale for parts in covers for part in parts if (scale := box2d_scale(part)) < BOX2D_SCALE]:
        job.warn(
            f"Box2D 3 may refuse {len(scales):,} of the convex parts as too thin at {BOX2D_SCALE} pixels a metre; "
            f"it accepts them all at {math.floor(min(scales) * 10) / 10:g} or fewer"
        )


def _artwork(job: ExportJob, label: str) -> tuple[pictures.Artwork, Contents]:
    """Where there is loose matter, it and the terrain each have a picture too. So has each layer of scenery."""
    shots, images = {label: pictures.artwork(job.world)}, Contents()
    if loose := loose_materials(job.world, job.include):
        shots[f"{label}-terrain"], shots[f"{label}-loose"] = pictures.split(shots[label], job.world, loose)
    for layer in LAYER_NAMES:
        if (rgba := picture_of(job.world, layer)) is not None:
            shots[f"{label}-{layer}"] = rgba
    sheets: dict[str, dict[str, Region]] = {name: {} for name in shots}
    tiles = enumerate(job.world.cells.region.tiles(SHEET_SIDE), 1)
    for name, (nth, tile) in progress.tracked([*product(shots, tiles)]):
        path = _beside(job.path, f"{name}-{nth}" if nth > 1 else name)
        sheets[name][path.name], images[path] = tile, pictures.png(shots[name][tile.slices])
    parts = {part: sheets.get(f"{label}-{part}", {}) for part in ("terrain", "loose", *LAYER_NAMES)}
    scenery = {layer: parts[layer] for layer in LAYER_NAMES}
    return pictures.Artwork(sheets[label], parts["terrain"], parts["loose"], scenery), images


def _beside(path: Path, label: str) -> Path:
    """The label keeps it off `level.png`, which is likely the image that the level was made from.

    Engines read a colon as the end of a URL's scheme, and a backslash as a folder's.
    """
    stem = "".join(each if each.isprintable() and each not in ":\\" else "_" for each in path.stem)
    return path.with_name(f"{stem}.{label}.png")


FORMATS = {
    "png": ExportFormat("Artwork on transparency", ".png", _png),
    "terrain": ExportFormat("Artwork without loose matter", ".png", partial(_png_of_part, loose=False)),
    "loose": ExportFormat("Artwork of loose matter alone", ".png", partial(_png_of_part, loose=True)),
    "mask": ExportFormat("A colour for each material", ".png", _mask),
    "backdrop": ExportFormat("The sky and the backdrop", ".png", partial(_scenery, layer="backdrop")),
    "wall": ExportFormat("The back wall", ".png", partial(_scenery, layer="wall")),
    "foreground": ExportFormat("The foreground", ".png", partial(_scenery, layer="foreground")),
    "colliders": ExportFormat("Polygons in JSON, for any engine", ".json", _colliders),
    "tiled": ExportFormat("A Tiled map, with its artwork", ".tmj", _tiled),
    "godot": ExportFormat("A Godot 4 scene, with its artwork", ".tscn", _godot),
    "runtime": ExportFormat("The level and its simulation, for C and JavaScript", "", games.runtime, plays=True),
    "html": ExportFormat("A web page that plays the level", ".html", games.html, plays=True),
    "phaser": ExportFormat("A Phaser plugin and game that play the level", "", games.phaser_game, plays=True),
    "godot-live": ExportFormat("A Godot 4 addon and scene that play the level", "", games.godot_project, plays=True),
}
