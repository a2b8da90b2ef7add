"""An autosaved scene on disk, with its lock and a note of the file that it came from."""

import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QLockFile

from scenes.format import writer
from scenes.io import files
from scenes.model.scene import Scene


class Source(NamedTuple):
    """A scene's file, as it was when the editor last read or wrote it."""

    path: Path | None = None
    signature: tuple[int, int] | None = None

    @property
    def changed(self) -> bool:
        return bool(self.path and files.signature(self.path) not in (self.signature, None))


class RecoveryCopy:
    """A copy whose lock can be taken is no running editor's."""

    def __init__(self, path: Path) -> None:
        self.path, self._note = path, path.with_suffix(".source")
        self.lock = QLockFile(str(path.with_suffix(".lock")))
        self.lock.setStaleLockTime(0)  # only the death of its process frees it, not its age
        self.lock.tryLock(0)

    def write(self, scene: Scene, source: Source) -> None:
        """In this order, a kill between the steps cannot pair one scene with another's file."""
        if source != self.source():
            self._note.unlink(missing_ok=True)
        writer.write(scene, self.path)
        fields = (source.path or "", *(source.signature or (0, 0)))
        with files.atomic_write(self._note) as stream:
            stream.write(os.fsencode("\0".join(map(str, fields))))

    def source(self) -> Source:
        try:
            name, *numbers = os.fsdecode(self._note.read_bytes()).split("\0")
            if not name:
                return Source()
            if numbers:
                modified, size = map(int, numbers)
                return Source(Path(name), (modified, size))
            # The first release noted only the path.
            signature = files.signature(Path(name))
            return Source(Path(name), signature if signature and signature[0] <= self.path.stat().st_mtime_ns else None)
        except (OSError, ValueError):
            return Source()

    def remove(self) -> None:
        for path in (self.path, self._note):
            with suppress(OSError):
                path.unlink()

    def discard(self) -> None:
        self.remove()
        self.lock.unlock()
