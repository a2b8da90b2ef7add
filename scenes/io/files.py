"""Reading and writing whole files, with errors that name them."""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import BinaryIO

from scenes.io import drafts
from sim.base.errors import InputError

MAX_FILE_BYTES = 1 << 30


def read_bytes(path: Path) -> bytes:
    try:
        if path.exists() and not path.is_file():
            raise InputError("this is a folder" if path.is_dir() else "this is not an ordinary file", file=str(path))
        if (size := path.stat().st_size) > MAX_FILE_BYTES:
            raise InputError(f"{size:,} bytes is past the limit of {MAX_FILE_BYTES:,} for a file", file=str(path))
        return path.read_bytes()
    except InputError:
        raise
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read it: {_cause(error)}", file=str(path)) from None


def signature(path: Path) -> tuple[int, int] | None:
    """A value that changes when the file does, or None if there is no file."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


@contextmanager
def atomic_write(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once it is whole. On any failure the old file is untouched."""
    check_writable(path)
    try:
        if path.exists() and not path.is_file():  # a pipe or a device, which must not be replaced
            with path.open("wb") as stream:
                yield stream
            return
        target = path.resolve()
        with drafts.draft_in(target.parent) as (draft, stream):
            with stream:
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
    except OSError as error:
        raise InputError(f"cannot write it: {_cause(error)}", file=str(path)) from None


def check_writable(path: Path) -> None:
    """Finds the usual reasons that writing would fail, so that a long run can be refused before it starts."""
    try:
        if path.is_dir():
            cause = "it is a folder"
        elif not path.parent.is_dir():
            cause = f"there is no folder {str(path.parent)!r}"
        elif not os.access(path if path.exists() else path.parent, os.W_OK):
            cause = "permission denied"
        else:
            return
    except (OSError, ValueError) as error:
        cause = _cause(error)
    raise InputError(f"cannot write it: {cause}", file=str(path))


def check_folder(path: Path) -> None:
    """`check_writable`, for a folder that need not be there yet."""
    if os.path.lexists(path) and not os.path.isdir(path):  # noqa: PTH112 - a path's own method raises for some names
        raise InputError("cannot write in it: it is not a folder", file=str(path))
    check_writable(path / "-" if os.path.lexists(path) else path)


@contextmanager
def folders_for(paths: Iterable[Path]) -> Iterator[None]:
    """Makes the folders that some files need. On any failure it takes away those that it made."""
    with ExitStack() as undoing:
        for folder in sorted({folder for path in paths for folder in path.parents if not os.path.lexists(folder)}):
            try:
                folder.mkdir()
            except OSError as error:
                raise InputError(f"cannot make it: {_cause(error)}", file=str(folder)) from None
            undoing.callback(shutil.rmtree, folder, ignore_errors=True)
        yield
        undoing.pop_all()


def _cause(error: Exception) -> str:
    text = getattr(error, "strerror", None) or str(error)
    return text[:1].lower() + text[1:]
