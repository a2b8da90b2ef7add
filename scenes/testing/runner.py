"""Runs scene files as tests."""

from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from scenes.format import reader
from scenes.model.checks import Outcome, run_checks
from scenes.model.scene import Warn
from sim.base.errors import InputError
from sim.jit.clock import now


@dataclass(frozen=True)
class SceneResult:
    path: Path
    name: str = ""
    outcomes: Sequence[Outcome] = ()
    seconds: float = 0.0
    error: str = ""  # why it could not be run


def run_scene_checks(path: Path, changes: Mapping[str, Any], warn: Warn, threads: int | None = None) -> SceneResult:
    """Runs a file's checks from tick 0. Bad input is part of the result, so that one file cannot stop the rest."""
    start = now()
    try:
        scene = reader.read(path, warn).restarted().overridden(changes, warn)
        with closing(scene.open(threads)) as timeline:
            timeline.recording = False
            outcomes = run_checks(timeline, scene.checks)
    except InputError as error:
        return SceneResult(path, error=str(error) if error.file == str(path) else f"{path}: {error}")
    return SceneResult(path, scene.name, outcomes, now() - start)
