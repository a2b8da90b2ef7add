"""Writes an MP4 that browsers and chat programs play: H.264 in 4:2:0, with its index at the front."""

import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from types import ModuleType
from typing import Any, BinaryIO

import numpy as np
from PIL import Image

from scenes.io import drafts
from sim.base.errors import InputError

_TO_YUV = {"format": "yuv420p", "dst_colorspace": "ITU709", "dst_color_range": "MPEG", "interpolation": "AREA"}
# Without these tags a player guesses the colours from the picture's size.
_COLOR_TAGS = {"colorspace": "bt709", "color_primaries": "bt709", "color_trc": "iec61966-2-1", "color_range": "tv"}
# A quick preset, since play waits for it. The third mode of quantisation spares dark gradients.
_X264 = {"crf": "16", "preset": "veryfast", "aq-mode": "3"}


def load_pyav() -> ModuleType:
    """Raises an error that says what to install, if MP4 cannot be written."""
    try:
        import av
    except ImportError:
        remedy = "install Siltworks with its `mp4` extra, or run `pip install av` in its environment"
        if getattr(sys, "frozen", False):
            remedy = "this bundle leaves it out, so install the Siltworks wheel with its `mp4` extra"
        raise InputError(f"MP4 needs PyAV; {remedy}") from None
    if "libx264" not in av.codecs_available:
        raise InputError("MP4 needs x264, which this build of PyAV lacks; install the `av` wheel from PyPI")
    return av


class Mp4Writer:
    """Encodes each frame as it comes. They must all be of one size."""

    def __init__(self, frames_per_second: int) -> None:
        self._av, self._rate = load_pyav(), frames_per_second
        self._video: Any = None
        self._reformatter = self._av.video.reformatter.VideoReformatter()
        with ExitStack() as opening:
            # To move the index FFmpeg opens its output again by name, so it cannot be given a stream.
            self._draft, _ = opening.enter_context(drafts.draft_in(Path(tempfile.gettempdir())))
            self._container = self._av.open(str(self._draft), "w", "mp4", container_options={"movflags": "+faststart"})
            self._open = opening.pop_all()

    def add(self, frame: Image.Image) -> None:
        """An odd side gains a copy of its last row or column, since 4:2:0 has one colour for four pixels."""
        pixels = np.asarray(frame if frame.mode == "RGBA" else frame.convert("RGBA"))
        if frame.height % 2 or frame.width % 2:
            pixels = np.pad(pixels, ((0, frame.height % 2), (0, frame.width % 2), (0, 0)), "edge")
        with self._reported():
            if self._video is None:
                self._video = self._container.add_stream("libx264", self._rate, _X264 | _COLOR_TAGS)
                self._video.height, self._video.width, self._video.pix_fmt = *pixels.shape[:2], "yuv420p"
                self._video.thread_type = "FRAME"  # which encodes while the next tick runs
            yuv = self._reformatter.reformat(self._av.VideoFrame.from_ndarray(pixels, "rgba"), **_TO_YUV)
            self._container.mux(self._video.encode(yuv))

    def write(self, stream: BinaryIO) -> None:
        with self._reported():
            self._container.mux(self._video.encode(None))
            self._container.close()
        with self._draft.open("rb") as finished:
            shutil.copyfileobj(finished, stream)

    def close(self) -> None:
        with self._open, suppress(self._av.FFmpegError):  # only an abandoned file is still open
            self._container.close()

    @contextmanager
    def _reported(self) -> Iterator[None]:
        try:
            yield
        except self._av.FFmpegError as error:
            raise OSError(error.errno, error.strerror) from error
