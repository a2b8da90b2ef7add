"""Measures what a user waits for: carving, rewinding, painting and files."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from PIL import Image

from app.bench import workloads
from app.bench.measurement import BenchConfig, Measurement, best_milliseconds
from app.bench.workloads import LARGE, SMALL, label
from scenes.format import reader, writer
from scenes.model.image_edit import ImageEdit
from scenes.model.scene import Scene
from scenes.picture.painter import paint
from sim.actors.bodies.bodies import REBUILD_TICKS
from sim.edits.bodies import AddBody
from sim.edits.painting import Circle
from sim.jit.clock import now

_TENTH = (1296, 648)  # of `LARGE`, by area
_HUGE = (8192, 4096)


def editing(config: BenchConfig) -> Iterator[Measurement]:
    for size in (LARGE, _HUGE):
        yield Measurement(
            "carve", f"radius 24 beside a body, {label(size)}", _carve(workloads.hills(size), config.repeats)
        )
    yield Measurement("rewind", "to the worst tick of mixed", _rewind(config))
    for size in (_TENTH, LARGE):
        yield from _files(workloads.hills(size), config.repeats)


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


def _rewind(config: BenchConfig) -> float:
    timeline = workloads.mixed(SMALL).scene.open(config.threads)
    timeline.seek(2 * REBUILD_TICKS)
    kept = {timeline.keyframes.latest(tick, timeline.applied).snapshot.tick: tick for tick in range(timeline.tick)}
    worst = max(kept.items(), key=lambda span: span[1] - span[0])[1]
    return best_milliseconds(config.repeats, lambda: timeline.branch(worst))


def _files(land: Scene, repeats: int) -> Iterator[Measurement]:
    world, size = land.open().world, label(land.size)
    picture = paint(world)
    yield Measurement("paint", f"all of {size}", best_milliseconds(repeats, lambda: paint(world)))
    picture[..., 3] = np.where(world.cells.material, 255, 0)
    with tempfile.TemporaryDirectory() as folder:
        image, path = ImageEdit(path=str(Path(folder, "map.png"))), Path(folder, "map.json")
        Image.fromarray(picture).save(image.path, compress_level=1)
        scene = Scene.of_image(image)
        steps = {
            "import": lambda: Scene.of_image(image),
            "save": lambda: writer.write(scene, path),
            "open": lambda: reader.read(path, print).open(),
        }
        for name, step in steps.items():
            yield Measurement(name, f"{size} with artwork", best_milliseconds(repeats, step))
