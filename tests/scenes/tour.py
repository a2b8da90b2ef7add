"""Uses every example, version, overlay, measure and export, in a process where compiling is an error.

With `--stale`, a kernel that is not prebuilt may be compiled, but only for the types that it would be prebuilt for.
"""

import sys
import tempfile
from pathlib import Path

from numba.core import event

from scenes import examples
from scenes.export import exporter
from scenes.format import reader
from scenes.picture.painter import paint
from scenes.picture.scenery.layers import picture_of
from scenes.testing import laws
from sim.engine.catalogue import FAMILIES
from sim.jit import native
from sim.measures.registry import MEASURES
from sim.measures.subject import Subject
from sim.model.look import LAYER_NAMES


class _Refusal(event.Listener):
    def on_start(self, started):
        raise SystemExit(f"{started.data['dispatcher'].py_func} was not prebuilt")

    def on_end(self, _):
        pass


def forbid_compiling(stale=False):
    native.report = lambda kernel, misfit: sys.exit(f"{kernel.py_func} cannot use prebuilt code: {misfit}")
    if not stale:
        event.register("numba:compile", _Refusal())


def visit(scene, ticks):
    (timeline := scene.open(threads=2)).seek(ticks)
    paint(world := timeline.world)
    for overlay in FAMILIES.overlays().values():
        overlay.values(world, world.cells.region)
    for measure in MEASURES.values():
        if measure.of != "body":
            measure.read(world, Subject())
    return world


def main():
    forbid_compiling(stale="--stale" in sys.argv)
    for name, path in examples.paths().items():
        world = visit(reader.read(path, print), 5)
        if name == examples.WELCOME:
            with tempfile.TemporaryDirectory() as folder:
                for to, each in exporter.FORMATS.items():
                    if to not in LAYER_NAMES or picture_of(world, to) is not None:
                        exporter.export(world, to, Path(folder, to + each.suffix), warn=print)
    for name, family in FAMILIES.items():
        for version in family.versions:
            visit(laws.random_scene({name: version.id}, 0, lively=True), 20)


if __name__ == "__main__":
    main()
