"""The class behind `import siltworks`. It takes the same names and values as a scene file."""

import os
import warnings
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from scenes import jsontext, reader, reports, writer
from scenes.checks import Check, Gauge, Outcome, check_subject, run_checks
from scenes.format import VERSION, AnyEdit
from scenes.images import ImageEdit
from scenes.picture.painter import paint
from scenes.scene import Scene
from sim.errors import within
from sim.measures import volumes, world_hash
from sim.reading import convert
from sim.units import Tick

PathLike = str | os.PathLike[str]


class Simulation:
    """A scene, and its world at one tick. Make one with `new`, `load` or `from_image`."""

    def __init__(self, scene: Scene, threads: int | None = None) -> None:
        self._scene = scene
        self._timeline = scene.open(threads)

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

    def edit(self, op: str, **fields: Any) -> None:
        """Makes an edit, such as `edit("rect", material="sand", at=(0, 0), size=(8, 8))`. Its tick defaults to now."""
        with within("$"):
            edit = convert(_plain({"op": op, "tick": self.tick, **fields}), AnyEdit)
            edit.revise(self._timeline.world.settings)
            edit = edit.embedded(Path()) if isinstance(edit, ImageEdit) else edit
        if edit.tick == (tick := self.tick):
            self._timeline.add(edit)
        else:
            self._timeline.rewrite([*self._timeline.edits, edit], tick)
            self._timeline.seek(tick)

    def set(self, key: str, value: Any) -> None:
        """From now on, changes a family's version, a parameter, a material's property or a setting of the world."""
        if key.casefold() in self.versions:
            self.edit("use", family=key, version=value)
        else:
            self.edit("set", key=key, value=value)

    def step(self, ticks: int = 1) -> None:
        self.seek(self.tick + convert(_plain(ticks), Tick))

    def seek(self, tick: int) -> None:
        """Goes to any tick, earlier or later."""
        self._timeline.seek(convert(_plain(tick), Tick))

    def measure(
        self, measure: str, material: str | None = None, region: Sequence[int] | None = None, body: str | None = None
    ) -> float | str | None:
        """A measure's value now, or None if there is nothing to measure."""
        check = self._check(measure, {"material": material, "region": region, "body": body})
        check_subject(check.measure, check.subject, self._timeline.world.settings.materials)
        gauge, tick = Gauge(check.measure, check.subject), self.tick
        self._timeline.seek(max(tick - gauge.lead_ticks, 0))
        gauge.watch(self._timeline.world)
        self._timeline.seek(tick)
        return gauge.read(self._timeline.world)

    def pin(self, measure: str, **fields: Any) -> None:
        """Adds a check, such as `pin("volume", material="water", min=100)`. Its tick defaults to now."""
        check = self._check(measure, fields)
        with within("$"):
            check.validate(self._timeline.world.settings.materials)
        self._scene = replace(self._scene, checks=(*self._scene.checks, check))

    def test(self) -> list[Outcome]:
        """Runs the checks from tick 0, in a world of their own."""
        scene = self._scene.at(self._timeline).restarted()
        return run_checks(scene.open(self._timeline.crew.threads), scene.checks)

    def arrays(self) -> dict[str, NDArray[Any]]:
        """Copies of the grid: `material` (an index into `names`), `amount` and `temperature`."""
        return reports.arrays(self._timeline.world)

    def picture(self) -> NDArray[np.uint8]:
        """The world as the editor shows it, in height-by-width RGBA."""
        return paint(self._timeline.world)

    def save(self, path: PathLike) -> None:
        writer.write(self._scene.at(self._timeline), Path(path))

    def _check(self, measure: str, fields: dict[str, Any]) -> Check:
        with within("$"):
            return convert(_plain({"measure": measure, "tick": self.tick, **fields}), Check)


def new(width: int, height: int, *, threads: int | None = None, **keys: Any) -> Simulation:
    """An empty world. `keys` are those of a scene file, such as `seed`, `edges` and `versions`."""
    document = _plain({"siltworks": VERSION, "size": [width, height], **keys})
    return Simulation(reader.from_document(document, Path(), _warn), threads)


def load(path: PathLike, *, threads: int | None = None) -> Simulation:
    """A scene file, at the tick where it was saved."""
    return Simulation(reader.read(Path(path), _warn), threads)


def from_image(path: PathLike, *, threads: int | None = None, **options: Any) -> Simulation:
    """A world made of an image's terrain. `options` are those of the `image` edit."""
    with within("$"):
        image = convert(_plain({"op": "image", "path": path, **options}), ImageEdit)
    return Simulation(Scene.of_image(image), threads)


def _plain(value: Any) -> Any:
    """Python's and NumPy's values as JSON's."""
    if isinstance(value, dict):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if isinstance(value, np.ndarray | np.generic):
        return _plain(value.tolist())
    jsontext.check_plain(value, "")
    return os.fspath(value) if isinstance(value, os.PathLike) else value


def _warn(text: str) -> None:
    warnings.warn(text, stacklevel=2)
