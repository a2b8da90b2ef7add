"""The runtime's libraries, for an export: prebuilt if that is fresh, else from the cache, else built now."""

import subprocess
import sys
from collections.abc import Collection
from importlib.util import find_spec

from scenes.runtime import build
from sim.base.errors import InputError
from sim.jit import prebuilt
from sim.jit.targets import Target

ARCHIVE = Target("runtime", "", "")
"""Its file among the prebuilt ones holds every platform's."""


def entry_for(name: str) -> str:
    return f"{build.key()}/{name}"


def fresh(names: Collection[str]) -> dict[str, bytes]:
    found = {name: prebuilt.load(ARCHIVE, entry_for(name)) or build.cached(name) for name in names}
    if missing := [name for name, code in found.items() if not code]:
        if not find_spec("ziglang"):
            raise InputError(
                "the runtime that came with Siltworks is damaged, or older than its source. Install Siltworks again,"
                " or run `uv sync --group runtime` in its clone, so that an export can build a new one"
            )
        subprocess.run([sys.executable, "-m", build.__name__, *missing], check=False)
        found |= {name: build.cached(name) for name in missing}
    if not all(found.values()):
        raise InputError("the runtime is older than its source, and a new one could not be built")
    return {name: code or b"" for name, code in found.items()}


if __name__ == "__main__":
    fresh(build.FILES)
