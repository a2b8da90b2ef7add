"""The pictures and recordings that `run` and `compare` write, and their flags."""

import argparse
import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from app.commands import console, options
from scenes.model import inputs
from scenes.model.scene import Scene
from scenes.output.framing import MAX_SCALE, STILL, Framing, Subject, write_png
from scenes.output.recording import FrameRecorder, GifRecorder, Mp4Recorder, Recorder
from sim.base.errors import InputError
from sim.base.limits import MAX_TICK
from sim.base.units import Region

FILES = {
    "png": ("OUT.png", "write a picture of the last tick"),
    "gif": ("OUT.gif", "record the run"),
    "mp4": ("OUT.mp4", "record the run as H.264 video; needs the `mp4` extra"),
}

_RECORDERS: dict[str, type[Recorder]] = {"gif": GifRecorder, "mp4": Mp4Recorder, "frames": FrameRecorder}


def configure(parser: argparse.ArgumentParser) -> None:
    for name, (metavar, about) in FILES.items():
        parser.add_argument(f"--{name}", type=Path, metavar=metavar, help=about)
    parser.add_argument("--frames", type=Path, metavar="FOLDER", help="record the run as numbered PNG files")
    options.add_integer(parser, "--every", 1, MAX_TICK, "ticks a frame (default: 3 in a GIF, otherwise 1)")
    options.add_integer(parser, "--scale", 1, MAX_SCALE, "pixels a cell, in pictures and recordings")
    parser.add_argument("--crop", type=_region, metavar="X,Y,W,H", help="the cells that pictures and recordings show")
    parser.add_argument(
        "--from", type=options.integer(0, MAX_TICK), dest="first", metavar="TICK", help="the first tick to record"
    )


def check_distinct(arguments: argparse.Namespace, outputs: Sequence[str]) -> None:
    """Refuses two flags that name one file. Only `--save` may name the scene."""
    taken = {os.path.realpath(arguments.scene): "the scene"}
    for name in outputs:
        if path := getattr(arguments, name):
            other = taken.setdefault(os.path.realpath(path), f"--{name}")
            if other != f"--{name}" and (name, other) != ("save", "the scene"):
                raise InputError(f"--{name} would overwrite {other}", file=str(path))


class Pictures:
    """Making one refuses whatever could not be written, before any tick is run."""

    def __init__(self, arguments: argparse.Namespace, scene: Scene, keys: Sequence[str] | None = None) -> None:
        """`keys` are those of an A/B."""
        self.first: int = scene.tick if arguments.first is None else arguments.first
        self._png, self._every = arguments.png, arguments.every
        self._framing = Framing(arguments.crop, arguments.scale)
        self._wanted = {kind: path for name, kind in _RECORDERS.items() if (path := getattr(arguments, name))}
        self._recorders: list[Recorder] = []
        if self.first > (last := scene.tick + arguments.ticks):
            raise InputError(f"tick {self.first:,} is past the end of the run, at tick {last:,}", "--from")
        self._check_used({"--scale": arguments.scale, "--crop": arguments.crop, "--from": arguments.first})
        for flag, value in {"--from": arguments.first, "--every": arguments.every}.items():
            if value is not None and not self._wanted:
                console.warn(f"{flag} has no effect without --gif, --mp4 or --frames")
        if self._png:
            inputs.check_output(self._png, inputs.of_scene(scene))
            self._framing.checked_size(scene.size, keys, STILL)
        for kind, path in self._wanted.items():
            kind.check(path, inputs.of_scene(scene))
            self._framing.checked_size(scene.size, keys, kind.limit)

    @property
    def records(self) -> bool:
        return bool(self._wanted)

    @contextmanager
    def recording(self) -> Iterator[None]:
        """Leaving it before `finish` abandons the recordings."""
        with ExitStack() as stack:
            for kind, path in self._wanted.items():
                self._recorders.append(stack.enter_context(kind(path, self._every, self._framing)))
            yield

    def due(self, tick: int) -> bool:
        return tick >= self.first and any(recorder.due for recorder in self._recorders)

    def observe(self, tick: int, subject: Subject) -> None:
        for recorder in self._recorders if tick >= self.first else ():
            recorder.observe(subject)

    def finish(self, subject: Subject) -> None:
        for recorder in self._recorders:
            recorder.finish(subject)

    def write_still(self, subject: Subject) -> None:
        if self._png:
            write_png(self._framing.draw(subject), self._png)

    def _check_used(self, flags: Mapping[str, object]) -> None:
        for flag, value in flags.items():
            if value is not None and not (self._png or self._wanted):
                raise InputError("it needs --png, --gif, --mp4 or --frames", flag)


def _region(text: str) -> Region:
    try:
        if not (region := Region(*map(int, text.split(",")))).empty:
            return region
    except (TypeError, ValueError):
        pass
    raise argparse.ArgumentTypeError(f"expected X,Y,W,H in whole cells, with W and H above 0, got {text!r:.60}")
