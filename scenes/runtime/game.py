"""What every export that plays a level is made from."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

LEVEL, WASM = "level.silt", "siltworks.wasm"
LINUX, LINUX_ARM, WINDOWS, MACOS = "libsiltworks.so", "libsiltworks.arm64.so", "siltworks.dll", "libsiltworks.dylib"
WINDOWS_IMPORTS = "siltworks.lib"

Files = dict[str, bytes]
"""By their paths from the export's folder, with forward slashes."""


class Game(NamedTuple):
    title: str  # the user's own text
    size: tuple[int, int]
    level: bytes
    binaries: Mapping[str, bytes]  # by file name
    left_behind: Sequence[str]  # a phrase for each thing in the scene that the runtime does not play
