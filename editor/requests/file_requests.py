"""Requests that make, open, save and export documents. A new one is whole before it replaces the old."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from editor.frame import Task
from editor.model.document import Document
from editor.requests.clipboard import ClipboardItem
from editor.worker.session import Session
from scenes.export import exporter
from scenes.io import files, image_files
from scenes.io.image_files import Bitmap
from scenes.library.prefabs import Prefab
from scenes.model import generators
from scenes.model.image_edit import ImageEdit, load_artwork
from scenes.model.scene import Scene
from scenes.phrases import capitalized
from scenes.picture.painter import paint
from scenes.runtime.left_behind import preview_left_behind
from sim.base.errors import within
from sim.base.progress import Cancelled
from sim.model.clipping import Clipping
from sim.model.look import PRESETS


class ImageSample(NamedTuple):
    """As much of an image as its preview needs."""

    shown: Bitmap  # every so many pixels
    used: Bitmap  # its distinct pixels
    size: tuple[int, int]

    @classmethod
    def of(cls, image: Bitmap, side: int) -> "ImageSample":
        across, down = (np.arange(0, length, -(-max(image.size) // side)) for length in image.size)
        return cls(image.picked(np.ix_(down, across)), image.distinct(), image.size)


def new(session: Session, kind: str, size: tuple[int, int], seed: int) -> None:
    with session.cancellable("Making the scene"):
        look = PRESETS[generators.GENERATORS[kind].look]
        document = Document(replace(generators.generate(kind, size, seed), look=look))
    _switch_to(session, document)


def open_file(session: Session, path: Path) -> None:
    with session.cancellable(f"Opening {path.name}"):
        document = Document.open(path, session.warn)
    _switch_to(session, document)


def open_example(session: Session, name: str) -> None:
    session.set_document(Document.of_example(name), playing=True)


def recover(session: Session, copy: Path, path: Path | None, signature: tuple[int, int] | None) -> None:
    """Opens an autosaved copy as unsaved work on the file that it came from, which then had `signature`."""
    with session.cancellable("Recovering"):
        scene = Document.open(copy, lambda text: session.warn(text.removeprefix(f"{copy}: "))).scene
    document = Document(scene, path, unsaved=True)
    document.disk_signature = signature
    _switch_to(session, document)


def import_image(session: Session, image: ImageEdit) -> None:
    with session.cancellable(f"Importing {Path(image.path).name}"):
        document = Document.of_image(image)
    _switch_to(session, document)


def image_as_stamp(session: Session, image: ImageEdit) -> ClipboardItem:
    with session.cancellable(f"Importing {Path(image.path).name}"):
        world = Scene.of_image(image).open().world
    session.document.note_images(image.path, image.art)
    cells = Clipping.cut(world.cells, world.settings.materials, world.cells.region)
    return ClipboardItem.of(Prefab.of_cells(cells, world.settings), session.opened)


def save(session: Session, path: Path) -> None:
    session.progress(Task(f"Saving {path.name}"))
    session.document.save(path)


def thumbnail(_: Session, example: str) -> NDArray[np.uint8]:
    return paint(Document.of_example(example).timeline.world)


def sample(session: Session, path: Path, side: int, frame: int | None = None) -> ImageSample:
    return ImageSample.of(_read(session, path, partial(image_files.load, frame=frame)), side)


def sample_artwork(session: Session, path: Path, side: int, frame: int | None) -> ImageSample:
    return ImageSample.of(_read(session, path, partial(load_artwork, frame=frame)), side)


def _read(session: Session, path: Path, decode: Callable[[bytes], Bitmap]) -> Bitmap:
    session.progress(Task(f"Reading {path.name}"))
    data = files.read_bytes(path)
    with within(file=str(path)):
        return decode(data)


def _switch_to(session: Session, document: Document) -> None:
    """The last chance to keep the present scene, for a user who pressed Esc during a step that could not stop."""
    if session.progress(Task("Opening", 1.0)):
        session.set_document(document)
    else:
        raise Cancelled


def left_behind(session: Session) -> list[str]:
    """What an export that plays the level would not."""
    return preview_left_behind(session.world, session.document.timeline.later)


def export(session: Session, to: str, path: Path, tolerance: float, include: Sequence[str]) -> None:
    inputs, later, notes = session.document.inputs, session.document.timeline.later, list[str]()
    with session.cancellable(f"Exporting {path.name}"):
        write = partial(exporter.export, warn=notes.append, inputs=inputs, later=later, title=session.document.title)
        written = write(session.world, to, path, tolerance, include)
    lines = [
        f"Exported {', '.join(each.name for each in ([path] if path.is_dir() else written))}.",
        *(f"{capitalized(note)}." for note in notes),
    ]
    session.warn("\n\n".join(lines))
