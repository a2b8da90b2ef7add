"""Writes an animated GIF whose gradients do not band."""

import tempfile
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import BinaryIO

import numpy as np
import zstandard
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image

from scenes.io import files
from scenes.output.palette import Colors, Histogram, OrderedDither
from sim.base import progress
from sim.base.units import Region
from sim.cells.masks import cropped

_UNCHANGED = 255  # the transparent index
_LEAVE_IN_PLACE = 1  # a disposal method


class GifWriter:
    """The palette depends on every frame, so they wait in a temporary file. They must all be of one size."""

    def __init__(self, milliseconds: int, grain: int = 1) -> None:
        """`grain` is the side in pixels of the dither's squares. That of a cell keeps an enlarged picture small."""
        self._milliseconds, self._grain = milliseconds, grain
        self._histogram = Histogram()
        self._spool = tempfile.TemporaryFile()  # noqa: SIM115 - `close` closes it
        self._lengths: list[int] = []
        self._last: Colors = np.zeros((1, 1), np.uint32)

    def add(self, frame: Image.Image) -> None:
        colors = np.asarray(frame.convert("RGBA")).view("<u4")[..., 0] & 0xFFFFFF
        self._histogram.add(colors[:: self._grain, :: self._grain])
        self._lengths.append(self._spool.write(zstandard.compress((colors ^ self._last).tobytes(), 1)))
        self._last = colors

    def write(self, stream: BinaryIO) -> None:
        """Each frame holds only the pixels that differ from the one before."""
        palette = self._histogram.palette(_UNCHANGED)
        dither = OrderedDither(palette, self._last.shape, self._grain)
        shown = np.full(self._last.shape, _UNCHANGED, np.uint8)
        canvas = Image.fromarray(shown.copy())
        canvas.putpalette(palette.tobytes().ljust(3 * 256, b"\0"))
        stream.writelines(GifImagePlugin.getheader(canvas, info={"loop": 0})[0])
        colors = np.zeros_like(self._last)
        for nth, change in enumerate(self._changes()):
            colors ^= change
            where, before = (change != 0) | (nth == 0), shown.copy()
            shown[where] = dither.indices(colors, where)
            stream.writelines(self._encoded(shown, before))
        stream.write(b";")

    def close(self) -> None:
        self._spool.close()

    def _changes(self) -> Iterator[Colors]:
        self._spool.seek(0)
        for length in progress.tracked(self._lengths):
            yield np.frombuffer(zstandard.decompress(self._spool.read(length)), np.uint32).reshape(self._last.shape)

    def _encoded(self, shown: NDArray[np.uint8], before: NDArray[np.uint8]) -> list[bytes]:
        """Transparency shrinks a calm frame, and breaks up the runs of a busy one, so both ways are tried."""
        changed = shown != before
        box = cropped(changed) if changed.any() else Region(0, 0, 1, 1)
        timing = {"duration": self._milliseconds, "disposal": _LEAVE_IN_PLACE, "transparency": _UNCHANGED}
        ways = (shown[box.slices], np.where(changed[box.slices], shown[box.slices], _UNCHANGED))
        encoded = (GifImagePlugin.getdata(Image.fromarray(way), box[:2], **timing) for way in ways)
        return min(encoded, key=lambda parts: sum(map(len, parts)))


def write_gif(frames: Iterable[Image.Image], path: Path, milliseconds: int, grain: int = 1) -> None:
    """`milliseconds` is the length of a frame, which GIF rounds down to tens."""
    with files.atomic_write(path) as stream, closing(GifWriter(milliseconds, grain)) as writer:
        for frame in frames:
            writer.add(frame)
        writer.write(stream)
