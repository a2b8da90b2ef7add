"""Keeps each compiled kernel in one file, behind a checksum, since damaged machine code would crash or mislead.

There is no index. A file is named after what it holds, so processes that save at once cannot mix their kernels up.
"""

import atexit
import hashlib
import os
import re
import secrets
import shutil
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path

import platformdirs

from sim.jit.pruning import KERNELS, prune

_CHECKSUM_BYTES = hashlib.sha256().digest_size


@cache
def cache_root() -> Path:
    """The user's cache folder, or a temporary one where that cannot be written."""
    chosen = os.environ.get("SILTWORKS_CACHE") or platformdirs.user_cache_dir("siltworks", appauthor=False)
    try:
        Path(chosen).mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=chosen).close()
    except OSError:
        chosen = os.environ["SILTWORKS_CACHE"] = tempfile.mkdtemp(prefix="siltworks-")
        atexit.register(shutil.rmtree, chosen, ignore_errors=True)
    return Path(chosen)


def load(label: str, key: str) -> bytes | None:
    """None if it is missing or damaged. Saving it again replaces the file."""
    path = _path(label, key)
    try:
        data = path.read_bytes()
    except OSError:
        return None
    with suppress(OSError):
        os.utime(path)  # pruning goes by the last use
    return unsealed(key, data)


def save(label: str, key: str, code: bytes) -> None:
    prune_once()
    path = _path(label, key)
    draft = path.with_name(f"{path.name}.tmp.{secrets.token_hex(8)}")
    with suppress(OSError):  # a full disk costs only the next start's speed
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.write_bytes(sealed(key, code))
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


def sealed(key: str, code: bytes) -> bytes:
    """The checksum covers the key too, so sound code in the wrong place is refused."""
    return hashlib.sha256(key.encode() + code).digest() + code


def unsealed(key: str, data: bytes) -> bytes | None:
    code = data[_CHECKSUM_BYTES:]
    return code if sealed(key, code) == data else None


@cache
def prune_once() -> None:
    prune(cache_root())


def _path(label: str, key: str) -> Path:
    return cache_root() / KERNELS / f"{re.sub('[^A-Za-z0-9]', '_', label[:40])}-{key}.bin"
