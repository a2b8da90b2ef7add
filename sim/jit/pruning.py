"""Deletes from the cache what has fallen out of use.

It needs no lock. A process reads a kernel's file whole and once, and one that finds it gone compiles it again. The
cache's folder may hold other things, so only files named as Siltworks names them are touched, and no link is followed.
"""

import re
import time
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path
from stat import S_ISREG
from typing import NamedTuple

RULE_COPIES = "rules"
"""The folder for copies of users' rule files."""

MAX_BYTES = 256 << 20
_DAY = 24 * 3600
_MAX_IDLE = 30 * _DAY

_KERNEL_FOLDER = re.compile(r"(.+)-[0-9a-f]{16}")
_KERNEL_FILE = r"\..+-\d+\.py\d+\w*\.(nbi|[0-9a-f]+\.nbc)(\.tmp\.[0-9a-f]{16})?"  # the first release wrote `.nbi` too
_RULE_COPY = r"\w+_[0-9a-f]{16}"


class _Entry(NamedTuple):
    idle: float
    size: int
    path: Path


def prune(root: Path, spared: Collection[Path]) -> None:
    """Deletes what has lain unused for a month, and then the least recently used until the rest fit `MAX_BYTES`.

    The folders in `spared` stay, and so does whatever was used in the last day, which another version may be running.
    """
    entries = sorted(_entries(root), reverse=True)
    total = sum(entry.size for entry in entries)
    for idle, size, path in entries:
        if idle > (_DAY if total > MAX_BYTES else _MAX_IDLE) and path.parent not in spared:
            total -= size
            with suppress(OSError):  # another process got there first, or the folder still holds something
                path.unlink()
                if path.parent.name != RULE_COPIES:
                    path.parent.rmdir()


def _entries(root: Path) -> Iterator[_Entry]:
    for folder in _children(root):
        if named := _KERNEL_FOLDER.fullmatch(folder.name):
            yield from _files(folder, re.escape(named[1]) + _KERNEL_FILE)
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
