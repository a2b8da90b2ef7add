"""Which runs a sweep is made of."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

from scenes.format import reader
from scenes.model.measure_specs import MeasureSpec
from scenes.model.scene import Scene, Warn
from scenes.rulefiles import loader
from scenes.sweep.job import JobResult, SweepJob, failure
from sim.base.errors import InputError

MAX_RUNS = 1_000_000


class PlannedRun(NamedTuple):
    scene: Path
    values: Mapping[str, Any]  # of the keys that vary
    seed: int | None
    work: SweepJob | JobResult  # an outcome already, if its input is unusable


@dataclass(frozen=True, kw_only=True)
class SweepPlan:
    scenes: Sequence[Path]
    varied: Mapping[str, Sequence[Any]]
    ticks: int
    fixed: Mapping[str, Any] = field(default_factory=dict)
    seeds: int = 1
    specs: Sequence[MeasureSpec] = ()
    threads: int = 1

    def runs(self, warn: Warn) -> list[PlannedRun]:
        """By scene, then by each varied key in turn, then by seed."""
        if (total := len(self.scenes) * math.prod(map(len, self.varied.values())) * self.seeds) > MAX_RUNS:
            raise InputError(f"{total:,} runs is past the limit of {MAX_RUNS:,} for a sweep")
        return [run for path in self.scenes for run in self._runs_of(path, warn)]

    def _runs_of(self, path: Path, warn: Warn) -> Iterator[PlannedRun]:
        combinations = [dict(zip(self.varied, values, strict=True)) for values in product(*self.varied.values())]
        try:
            scene = reader.read(path, warn).restarted()
        except InputError as error:
            yield from (run for values in combinations for run in self._refused(path, values, error))
        else:
            yield from (run for values in combinations for run in self._seeded(path, scene, values, warn))

    def _seeded(self, path: Path, scene: Scene, values: Mapping[str, Any], warn: Warn) -> list[PlannedRun]:
        try:
            scene = scene.overridden({**self.fixed, **values}, warn)
            specs = tuple(spec.resolved(scene, lambda text: warn(f"{path}: {text}")) for spec in self.specs)
        except InputError as error:
            return self._refused(path, values, InputError(error.cause, error.place, str(path)))
        scene = replace(scene, images=frozenset())  # a worker on another system cannot unpickle this one's paths
        job = SweepJob(scene, 0, self.ticks, specs, loader.sources(), self.threads)
        return [
            PlannedRun(path, values, scene.reseeded(nth).settings.seed, replace(job, nth_seed=nth))
            for nth in range(self.seeds)
        ]

    def _refused(self, path: Path, values: Mapping[str, Any], error: InputError) -> list[PlannedRun]:
        return [PlannedRun(path, values, None, failure(error))] * self.seeds
