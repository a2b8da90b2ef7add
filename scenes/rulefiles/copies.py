"""Rule files run from copies in the cache, each named after its contents.

A copy never changes, so its kernels cannot go stale or be taken for another file's. Its text is all that another
machine needs. And this module acts as the package of the copies, so a process that compiles for the editor can import
one by name.
"""

import hashlib
import os
import re
import sys
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from types import ModuleType

from scenes.io import files
from sim.jit.cache import cache_root
from sim.jit.pruning import RULE_COPIES

__path__ = [str(cache_root() / RULE_COPIES)]


@dataclass(frozen=True)
class RuleFile:
    """A rule file as it was when it was read."""

    path: Path
    source: bytes

    @classmethod
    def read(cls, path: Path) -> "RuleFile":
        source = files.read_bytes(path)
        return cls(path.resolve(), source)

    @cached_property
    def name(self) -> str:
        """Of its copy."""
        digest = hashlib.sha256(os.fsencode(self.path) + b"\0" + self.source).hexdigest()
        stem = re.sub(r"\W", "_", self.path.stem[:40], flags=re.ASCII)
        return f"{stem}_{digest[:16]}"

    @property
    def module(self) -> str:
        return f"{__name__}.{self.name}"

    def execute(self) -> None:
        copy = Path(__path__[0], f"{self.name}.py")
        with suppress(OSError):
            os.utime(copy)  # pruning goes by the last use
        if not copy.is_file() or copy.read_bytes() != self.source:
            copy.parent.mkdir(parents=True, exist_ok=True)
            with files.atomic_write(copy) as stream:
                stream.write(self.source)
        sys.modules[self.module] = module = ModuleType(self.module)  # Numba looks there as it loads a kernel
        module.__file__ = str(copy)
        exec(compile(self.source, copy, "exec", dont_inherit=True), vars(module))
