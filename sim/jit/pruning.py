"""Deletes from the cache what has fallen out of use.

It needs no lock. A process reads a kernel's file whole and once, and one that finds it gone compiles it again. The
cache's folder may hold other things, so only files named as Siltworks names them are touched, and no link is followed.
"""

import re
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from stat import S_ISREG
from typing import NamedTuple

KERNELS = "kernels"
"""The folder for compiled kernels."""

RULE_COPIES = "rules"
"""The folder for copies of users' rule files."""

MAX_BYTES = 256 << 20
_DAY = 24 * 3600
_MAX_IDLE = 30 * _DAY

_DRAFT = r"(\.tmp\.[0-9a-f]{16})?"
_KERNEL = rf"\w+-[0-9a-f]{{24}}\.bin{_DRAFT}"
_OLD_FOLDER = re.compile(r"(.+)-[0-9a-f]{16}")  # the first release kept a folder for each source file
_OLD_FILE = rf"\..+-\d+\.py\d+\w*\.(nbi|[0-9a-f]+\.nbc){_DRAFT}"
_RULE_COPY = r"\w+_[0-9a-f]{16}"


class _Entry(NamedTuple):
    idle: float
    size: int
    path: Path


def prune(root: Path) -> None:
    """Deletes what has lain unused for a month, and then the least recently used until the rest fit `MAX_BYTES`.

    Whatever was used in the last day stays, since another version may be running it.
    """
    entries = sorted(_entries(root), reverse=True)
    total = sum(entry.size for entry in entries)
    for idle, size, path in entries:
        if idle > (_DAY if total > MAX_BYTES else _MAX_IDLE):
            total -= size
            with suppress(OSError):  # another process got there first, or the folder still holds something
                path.unlink()
                if path.parent.name not in (KERNELS, RULE_COPIES):
                    path.parent.rmdir()


def _entries(root: Path) -> Iterator[_Entry]:
    for folder in _children(root):
        if named := _OLD_FOLDER.fullmatch(folder.name):
            yield from _files(folder, re.escape(named[1]) + _OLD_FILE)
        elif folder.name == KERNELS:
            yield from _files(folder, _KERNEL)
        elif folder.name == RULE_COPIES and not folder.is_symlink():
            yield from _files(folder, rf"{_RULE_COPY}\.py")
            yield from _files(folder / "__pycache__", rf"{_RULE_COPY}\..+\.pyc")


def _files(folder: Path, pattern: str) -> Iterator[_Entry]:
    for path in _children(folder):
        with suppress(OSError):
            if re.fullmatch(pattern, path.name) and not folder.is_symlink() and S_ISREG((stat := path.lstat()).st_mode):
                yield _Entry(time.time() - max(stat.st_atime, stat.st_mtime), stat.st_size, path)


def _children(folder: Path) -> list[Path]:
    try:
        return list(folder.iterdir())
    except OSError:
        return []
