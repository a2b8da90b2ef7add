"""Records a run as an animated GIF, or as numbered PNG files."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection
from contextlib import ExitStack
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image

from scenes.io import files
from scenes.model.inputs import check_output
from scenes.output import reports
from scenes.picture.painter import paint
from sim.base.errors import InputError
from sim.base.units import TICKS_PER_SECOND, Region
from sim.world.world import World

_GIF_TICKS = 3  # GIF counts in hundredths of a second, and this is the shortest frame that is a whole number of them
_GIF_SIDE = 2048
_TILE = 1024


class Recorder(ABC):
    """Writes each frame as it comes, so a long recording needs no more memory than a short one.

    Call `observe` at the start and after every tick, then `finish`. Leaving a `with` block without that abandons it.
    """

    def __init__(self, every: int) -> None:
        self.frames = 0
        self._every, self._watched = every, 0
        self._open = ExitStack()

    def observe(self, world: World) -> None:
        if self._watched % self._every == 0:
            self._add(world)
        self._watched += 1

    def finish(self, world: World) -> None:
        """The last frame shows `world`, even if it falls between two."""
        if not self._watched or (self._watched - 1) % self._every:
            self._add(world)
        self._end()
        self._open.close()

    def abandon(self, error: BaseException | None = None) -> None:
        """Leaves any older GIF as it was. PNG files that are written stay."""
        error = error or GeneratorExit()
        self._open.__exit__(type(error), error, None)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _: Any, error: BaseException | None, __: Any) -> None:
        self.abandon(error)

    def _add(self, world: World) -> None:
        try:
            self._write(world)
        except OSError as error:
            self.abandon(error)  # which raises it again as an `InputError` that names the file
            raise
        self.frames += 1

    @abstractmethod
    def _write(self, world: World) -> None: ...

    @abstractmethod
    def _end(self) -> None: ...


class GifRecorder(Recorder):
    """Twenty frames a second, which is real time unless `every` is given."""

    def __init__(self, path: Path, every: int | None = None) -> None:
        super().__init__(every or _GIF_TICKS)
        self._stream = self._open.enter_context(files.atomic_write(path))

    def _write(self, world: World) -> None:
        picture = reduced(world.size, _GIF_SIDE, lambda region: paint(world, region))
        frame = picture.quantize(method=Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
        if not self.frames:
            self._stream.writelines(GifImagePlugin.getheader(frame.copy(), info={"loop": 0})[0])
        duration = 1000 * _GIF_TICKS // TICKS_PER_SECOND
        self._stream.writelines(GifImagePlugin.getdata(frame, duration=duration, include_color_table=True))

    def _end(self) -> None:
        self._stream.write(b";")


class FrameRecorder(Recorder):
    """`frame-000000.png` and so on, a pixel a cell. They replace the whole of any earlier recording in the folder."""

    def __init__(self, folder: Path, every: int | None = None) -> None:
        super().__init__(every or 1)
        self._folder = folder
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            cause = "it is a file" if isinstance(error, FileExistsError) else str(error.strerror).lower()
            raise InputError(f"cannot make this folder: {cause}", file=str(folder)) from None
        files.check_writable(self._path(0))

    def _write(self, world: World) -> None:
        reports.write_png(world, self._path(self.frames))

    def _end(self) -> None:
        stale = self.frames
        while self._path(stale).is_file():
            self._path(stale).unlink()
            stale += 1

    def _path(self, frame: int) -> Path:
        return self._folder / f"frame-{frame:06}.png"


def check_frames(folder: Path, inputs: Collection[Path]) -> None:
    """Refuses a folder in which a recording could replace or remove one of `inputs`."""
    for frame in folder.glob("frame-[0-9][0-9][0-9][0-9][0-9][0-9]*.png"):
        check_output(frame, inputs)


def reduced(size: tuple[int, int], side: int, draw: Callable[[Region], NDArray[np.uint8]]) -> Image.Image:
    """A picture of a whole world, at most `side` pixels each way. It is drawn in tiles, so a huge map takes little."""
    factor, whole = math.ceil(max(size) / side), Region(0, 0, *size)
    picture = Image.new("RGB", whole.coarsened(factor)[2:])
    for tile in whole.tiles(factor * math.ceil(_TILE / factor)):
        picture.paste(Image.fromarray(draw(tile)).convert("RGB").reduce(factor), (tile.x // factor, tile.y // factor))
    return picture
