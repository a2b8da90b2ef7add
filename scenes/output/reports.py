"""Reports a run, as plain values and as CSV and NumPy files."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from scenes.io import files
from sim.cells.grid import FULL
from sim.engine import catalogue, stages
from sim.engine.timeline import Timeline
from sim.jit.clock import now
from sim.measures.registry import volumes, world_hash
from sim.model.version import Version
from sim.physics.heat.temperatures import temperatures
from sim.world.world import World

_BODY_FIELDS = ("name", "x", "y", "angle", "vx", "vy", "asleep")
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


class Stopwatch:
    """Steps a timeline, and keeps the time spent. Compiling and loading kernels do not count."""

    def __init__(self, timeline: Timeline) -> None:
        self._timeline = timeline
        self._before = stages.by_phase(timeline.world.seconds)
        self._ticks, self._seconds = 0, 0.0

    def step(self) -> None:
        start = now()
        self._timeline.step()
        self._seconds += now() - start
        self._ticks += 1

    def milliseconds(self) -> dict[str, float]:
        """Means a tick."""
        phases = stages.by_phase(self._timeline.world.seconds)
        seconds = {"tick": self._seconds} | {name: phases[name] - self._before[name] for name in phases}
        return {name: round(1000 * spent / max(self._ticks, 1), 5) for name, spent in seconds.items()}


def summary(world: World) -> dict[str, Any]:
    return {
        "tick": world.tick,
        "hash": world_hash(world),
        "active": world.active,
        "versions": dict(world.settings.versions),
        "volume": volumes(world),
        "bodies": bodies(world),
    }


def bodies(world: World) -> list[dict[str, Any]]:
    return [{field: getattr(body, field) for field in _BODY_FIELDS} for body in world.bodies.all()]


def arrays(world: World) -> dict[str, NDArray[Any]]:
    cells = world.cells
    return {
        "material": cells.material.copy(),
        "names": np.array(world.settings.materials.names),
        "amount": cells.amounts(cells.region) / FULL,
        "temperature": temperatures(world, cells.region),
    }


def versions() -> dict[str, list[dict[str, Any]]]:
    """The catalogue."""
    return {name: [*map(_version, family.versions)] for name, family in catalogue.FAMILIES.items()}


def _version(version: Version) -> dict[str, Any]:
    texts = {key: getattr(version, key) for key in ("id", "badge", "summary", "why", "flaws", "choose_when", "demo")}
    edition = {"default_from": version.default_from} if version.default_from else {}
    return {**texts, "parameters": [*map(asdict, version.parameters)], **edition}


def trace_row(world: World) -> dict[str, Any]:
    row: dict[str, Any] = {"tick": world.tick, "active": world.active}
    row |= {f"volume.{name}": volume for name, volume in volumes(world).items()}
    for body in world.bodies.all():
        row |= {f"body.{body.name}.x": body.x, f"body.{body.name}.y": body.y}
    return row


def write_trace(rows: Sequence[Mapping[str, Any]], path: Path) -> None:
    columns = dict.fromkeys(column for row in rows for column in row)
    blanks = {column: 0.0 if column.startswith("volume.") else "" for column in columns}
    write_csv([list(columns), *([row.get(column, blanks[column]) for column in columns] for row in rows)], path)


def write_csv(rows: Iterable[Iterable[Any]], path: Path) -> None:
    with files.atomic_write(path) as stream:
        stream.write(csv_bytes(rows))


def csv_bytes(rows: Iterable[Iterable[Any]]) -> bytes:
    """Text that a spreadsheet would take for a formula is written after an apostrophe."""
    text = io.StringIO()
    csv.writer(text).writerows(
        [f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_STARTS) else cell for cell in row]
        for row in rows
    )
    return text.getvalue().encode(errors="backslashreplace")


def write_npz(world: World, path: Path) -> None:
    with files.atomic_write(path) as stream:
        np.savez_compressed(stream, allow_pickle=False, **arrays(world))
