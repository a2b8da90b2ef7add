"""The workloads that `siltworks bench` times. Each figure is the best of several runs, in milliseconds."""

import tempfile
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from PIL import Image

from scenes import generators, reader, writer
from scenes.images import ImageEdit
from scenes.picture.painter import paint
from scenes.reports import Stopwatch
from scenes.scene import Scene
from sim.bodies.bodies import REBUILD_TICKS
from sim.compiled.clock import now
from sim.edits.bodies import AddBody
from sim.edits.edit import Edit
from sim.edits.painting import Circle, Pattern, Rect

SIZE, LARGE = (1024, 512), (4096, 2048)


class Workload(NamedTuple):
    edits: tuple[Edit, ...]
    ticks: int
    lead_ticks: int = 0  # run before the timing starts


class Figure(NamedTuple):
    name: str
    setting: str
    milliseconds: float


WORKLOADS = {
    "sand-fall": Workload((Pattern(size=(1024, 256), rows=("s.", ".s"), legend={"s": "sand"}),), 200),
    "dam-break": Workload((Rect(material="water", at=(0, 0), size=(341, 512)),), 200),
    "mixed": Workload(
        (Pattern(size=SIZE, rows=("wsow", "soww", "owws", "wwso"), legend={"s": "sand", "w": "water", "o": "oil"}),), 50
    ),
    "settled": Workload((Rect(material="sand", at=(0, 256), size=(1024, 256)),), 100, 20),
    "lake": Workload(
        (
            Rect(material="water", at=(0, 256), size=(1024, 256)),
            Rect(tick=20, material="water", at=(507, 236), size=(10, 10)),
        ),
        100,
        20,
    ),
}

RULES: dict[str, dict[str, Any]] = {
    "classic, swap": {"powder": "classic", "liquid": "swap"},
    "defaults": {},
    "pools": {"liquid": "pools"},
}


def figures(repeats: int, threads: int | None) -> Iterator[Figure]:
    for name, workload in WORKLOADS.items():
        for setting, changes in RULES.items():
            scene = Scene(size=SIZE, edits=workload.edits).overridden(changes, print)
            yield Figure(name, setting, min(_tick(scene, workload, threads) for _ in range(repeats)))
    land = generators.generate("Hills", LARGE, 1)
    yield Figure("200 bodies", "a tick, on hills", min(_bodies(threads) for _ in range(repeats)))
    yield Figure("carve", "radius 24 beside a body, 4096×2048", _carve(land, repeats))
    yield Figure("rewind", "to the worst tick of mixed", _rewind(repeats, threads))
    yield from _files(land, repeats)


def _best(repeats: int, work: Callable[[], Any]) -> float:
    times = []
    for _ in range(repeats):
        start = now()
        work()
        times.append(now() - start)
    return 1000 * min(times)


def _tick(scene: Scene, workload: Workload, threads: int | None) -> float:
    timeline = scene.open(threads)
    timeline.recording = False
    timeline.seek(workload.lead_ticks)
    stopwatch = Stopwatch(timeline)
    for _ in range(workload.ticks):
        stopwatch.step()
    timeline.close()
    return stopwatch.milliseconds()["tick"]


def _bodies(threads: int | None) -> float:
    balls = tuple(
        AddBody(shape="ball", radius=5, at=(30 + nth % 50 * 19, 90 + nth // 50 * 14), material="rubber")
        for nth in range(200)
    )
    return _tick(replace(generators.generate("Hills", SIZE, 1), edits=balls), Workload((), REBUILD_TICKS, 60), threads)


def _carve(land: Scene, repeats: int) -> float:
    """The edit, the search for loose pieces, and the tick that rebuilds the colliders."""
    timeline, times = land.open(), []
    timeline.recording = False
    for x in range(200, 200 + 100 * (repeats + 1), 100):
        ground = int(timeline.world.cells.material[:, x].astype(bool).argmax())
        timeline.add(AddBody(shape="ball", radius=4, at=(x, ground - 6)))
        timeline.seek(timeline.tick + 2)
        start = now()
        timeline.add(Circle(material="air", at=(x, ground), radius=24))
        timeline.step()
        times.append(now() - start)
    return 1000 * min(times)


def _rewind(repeats: int, threads: int | None) -> float:
    timeline = Scene(size=SIZE, edits=WORKLOADS["mixed"].edits).open(threads)
    timeline.seek(2 * REBUILD_TICKS)
    kept = {timeline.keyframes.latest(tick, timeline.applied).snapshot.tick: tick for tick in range(timeline.tick)}
    worst = max(kept.items(), key=lambda span: span[1] - span[0])[1]
    return _best(repeats, lambda: timeline.branch(worst))


def _files(land: Scene, repeats: int) -> Iterator[Figure]:
    world = land.open().world
    picture = paint(world)
    yield Figure("paint", "all of 4096×2048", _best(repeats, lambda: paint(world)))
    picture[..., 3] = np.where(world.cells.material, 255, 0)
    with tempfile.TemporaryDirectory() as folder:
        image, path = ImageEdit(path=str(Path(folder, "map.png"))), Path(folder, "map.json")
        Image.fromarray(picture).save(image.path, compress_level=1)
        scene = Scene.of_image(image)
        yield Figure("import", "4096×2048 with artwork", _best(repeats, lambda: Scene.of_image(image)))
        yield Figure("save", "the same", _best(repeats, lambda: writer.write(scene, path)))
        yield Figure("open", "the same", _best(repeats, lambda: reader.read(path, print).open()))
