"""Records a run as an animated GIF, as an MP4, or as numbered PNG files."""

from abc import ABC, abstractmethod
from collections.abc import Collection
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any, ClassVar, Self

from PIL import Image, ImageOps

from scenes.io import files
from scenes.model.inputs import check_output
from scenes.output.framing import STILL, VIDEO, Framing, SizeLimit, Subject, write_png
from scenes.output.gif import GifWriter
from scenes.output.mp4 import Mp4Writer, load_pyav
from scenes.output.sides import BACKGROUND
from sim.base.errors import InputError
from sim.base.units import TICKS_PER_SECOND


class Recorder(ABC):
    """Puts each frame on disk as it comes, so a long recording needs no more memory than a short one.

    Call `observe` at the start and after every tick, then `finish`. Leaving a `with` block without that abandons it.
    """

    limit: ClassVar[SizeLimit]
    ticks_a_frame: ClassVar[int] = 1  # which plays in real time

    def __init__(self, path: Path, every: int | None = None, framing: Framing | None = None) -> None:
        self.path, self.frames = path, 0
        self._every, self._watched = every or self.ticks_a_frame, 0
        self._framing = framing or Framing()
        with ExitStack() as opening:
            self._begin(opening)
            self._open = opening.pop_all()

    @classmethod
    def check(cls, path: Path, inputs: Collection[Path]) -> None:
        """Refuses a recording that cannot be written, or that would replace one of `inputs`."""
        check_output(path, inputs)

    @property
    def due(self) -> bool:
        """Whether the next `observe` takes a frame. Otherwise it only counts."""
        return self._watched % self._every == 0

    def observe(self, subject: Subject) -> None:
        if self.due:
            self._add(subject)
        self._watched += 1

    def finish(self, subject: Subject) -> None:
        """The last frame shows `subject`, even if it falls between two."""
        if not self._watched or (self._watched - 1) % self._every:
            self._add(subject)
        with self._open:
            self._end()

    def abandon(self, error: BaseException | None = None) -> None:
        """Leaves any older GIF or MP4 as it was. PNG files that are written stay."""
        error = error or GeneratorExit()
        self._open.__exit__(type(error), error, None)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _: Any, error: BaseException | None, __: Any) -> None:
        self.abandon(error)

    def _add(self, subject: Subject) -> None:
        try:
            self._write(self._framing.draw(subject, self.limit))
        except Exception as error:
            self.abandon(error)  # which raises an `OSError` again as an `InputError` that names the file
            raise
        self.frames += 1

    @abstractmethod
    def _begin(self, opened: ExitStack) -> None: ...

    @abstractmethod
    def _write(self, picture: Image.Image) -> None: ...

    @abstractmethod
    def _end(self) -> None: ...


class _VideoRecorder(Recorder):
    limit = VIDEO

    def _begin(self, opened: ExitStack) -> None:
        self._stream = opened.enter_context(files.atomic_write(self.path))
        self._writer = self._new_writer()
        opened.enter_context(closing(self._writer))
        self._size: tuple[int, int] | None = None

    def _write(self, picture: Image.Image) -> None:
        """The first frame sets the size, though the world may be resized later, or an A/B begin or end."""
        self._size = self._size or picture.size
        if picture.size != self._size:
            picture = ImageOps.pad(picture, self._size, Image.Resampling.BOX, BACKGROUND)
        self._writer.add(picture)

    def _end(self) -> None:
        self._writer.write(self._stream)

    @abstractmethod
    def _new_writer(self) -> GifWriter | Mp4Writer: ...


class GifRecorder(_VideoRecorder):
    ticks_a_frame = 3  # GIF counts in hundredths of a second, and this is the shortest frame that is a whole number

    def _new_writer(self) -> GifWriter:
        return GifWriter(1000 * self.ticks_a_frame // TICKS_PER_SECOND, self._framing.scale or 1)


class Mp4Recorder(_VideoRecorder):
    @classmethod
    def check(cls, path: Path, inputs: Collection[Path]) -> None:
        load_pyav()
        super().check(path, inputs)

    def _new_writer(self) -> Mp4Writer:
        return Mp4Writer(TICKS_PER_SECOND // self.ticks_a_frame)


class FrameRecorder(Recorder):
    """`frame-000000.png` and so on. They replace the whole of any earlier recording in the folder."""

    limit = STILL

    @classmethod
    def check(cls, path: Path, inputs: Collection[Path]) -> None:
        for frame in path.glob("frame-[0-9][0-9][0-9][0-9][0-9][0-9]*.png"):
            check_output(frame, inputs)

    def _begin(self, opened: ExitStack) -> None:
        try:
            self.path.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            cause = "it is a file" if isinstance(error, FileExistsError) else str(error.strerror).lower()
            raise InputError(f"cannot make this folder: {cause}", file=str(self.path)) from None
        files.check_writable(self._file(0))

    def _write(self, picture: Image.Image) -> None:
        write_png(picture, self._file(self.frames))

    def _end(self) -> None:
        stale = self.frames
        while self._file(stale).is_file():
            self._file(stale).unlink()
            stale += 1

    def _file(self, frame: int) -> Path:
        return self.path / f"frame-{frame:06}.png"
