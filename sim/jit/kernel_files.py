"""Stores each compiled kernel in one file, behind a checksum, since damaged machine code would crash or mislead.

There is no index. A file is named after what it holds, so processes that save at once cannot mix their kernels up.
"""

import hashlib
import os
import pickle
import secrets
from contextlib import suppress
from pathlib import Path
from typing import Any

from numba.core.serialize import dumps

_CHECKSUM_BYTES = hashlib.sha256().digest_size


class KernelFiles:
    """One function's files, in place of Numba's `IndexDataCacheFile`. A key gives the types and the processor."""

    def __init__(self, folder: Path, stem: str) -> None:
        self._folder, self._stem = folder, stem

    def load(self, key: Any) -> Any:
        """None if the kernel is missing or damaged. Saving it again replaces the file."""
        path = self._path(key)
        try:
            data = path.read_bytes()
        except OSError:
            return None
        checksum, payload = data[:_CHECKSUM_BYTES], data[_CHECKSUM_BYTES:]
        if checksum != _checksum(path, payload):
            return None
        with suppress(OSError):
            os.utime(path)  # pruning goes by the last use
        saved_key, compiled = pickle.loads(payload)
        return compiled if saved_key == key else None  # two types can print alike

    def save(self, key: Any, compiled: Any) -> None:
        path, payload = self._path(key), dumps((key, compiled))
        draft = path.with_name(f"{path.name}.tmp.{secrets.token_hex(8)}")
        try:
            draft.write_bytes(_checksum(path, payload) + payload)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)

    def flush(self) -> None:
        for path in self._folder.glob("*.nbc"):
            if path.name.startswith(f"{self._stem}."):
                path.unlink(missing_ok=True)

    def _path(self, key: Any) -> Path:
        return self._folder / f"{self._stem}.{hashlib.sha256(repr(key).encode()).hexdigest()[:16]}.nbc"


def _checksum(path: Path, payload: bytes) -> bytes:
    """It covers the name too, so a sound file in the wrong place is refused."""
    return hashlib.sha256(os.fsencode(f"{path.parent.name}/{path.name}\0") + payload).digest()
