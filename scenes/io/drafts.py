"""The hidden files that are written first and then renamed, and the clearing of those that killed programs leave."""

import os
import secrets
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import BinaryIO

_PATTERN = f".siltworks-{'[0-9a-f]' * 12}.tmp"
_GRACE_SECONDS = 1.0  # covers the moments just before a draft is held, and on Windows just after

if sys.platform == "win32":

    def _hold(stream: BinaryIO, stack: ExitStack) -> None:
        """Windows itself refuses to delete or rename a file that is open."""

else:
    import fcntl

    def _hold(stream: BinaryIO, stack: ExitStack) -> None:
        """Locks a file until `stack` unwinds or the process dies, even if the stream is closed sooner."""
        stack.callback(os.close, descriptor := os.dup(stream.fileno()))
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)


@contextmanager
def draft_in(folder: Path) -> Iterator[tuple[Path, BinaryIO]]:
    """A new file, which is deleted afterwards unless it has been renamed."""
    _clear_once(folder)
    path = folder / f".siltworks-{secrets.token_hex(6)}.tmp"
    try:
        with ExitStack() as stack, path.open("xb") as stream:
            with suppress(OSError):  # some network drives have no locks
                _hold(stream, stack)
            yield path, stream
    finally:
        with suppress(OSError):
            path.unlink()


def clear_abandoned(folder: Path) -> None:
    """Deletes the drafts that no program is still writing."""
    for path in folder.glob(_PATTERN):
        with suppress(OSError), ExitStack() as stack:
            if path.is_file() and time.time() - path.stat().st_mtime > _GRACE_SECONDS:
                with path.open("r+b") as stream:
                    _hold(stream, stack)
                path.unlink()


_clear_once = cache(clear_abandoned)  # or a recording would list its folder for each frame
