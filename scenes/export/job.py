"""What an export is given, and what it makes."""

from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

from scenes.model.scene import Warn
from sim.edits.edit import Edit
from sim.world.world import World

Contents = dict[Path, bytes]


class ExportJob(NamedTuple):
    world: World
    path: Path
    tolerance: float
    include: Collection[str]
    warn: Warn
    later: Sequence[Edit]  # the rest of the log
    title: str
