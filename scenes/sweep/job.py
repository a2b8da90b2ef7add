"""One run of a sweep. It carries all that it needs, so its worker reads no file of the user's."""

import threading
from contextlib import closing, nullcontext
from dataclasses import dataclass
from typing import NamedTuple

from scenes.model.measure_specs import MeasureReaders, MeasureSpec
from scenes.model.scene import Scene
from scenes.output import reports
from scenes.rulefiles import loader
from scenes.rulefiles.copies import RuleFile
from sim.base.errors import InputError
from sim.measures.conditions import Reading
from sim.measures.registry import world_hash

# A process has one catalogue, and a Dask worker's threads may be serving sweeps with different rule files.
_catalogue = threading.Lock()


class JobResult(NamedTuple):
    hash: str = ""
    readings: tuple[Reading, ...] = ()
    milliseconds: dict[str, float] | None = None
    error: str = ""


@dataclass(frozen=True)
class SweepJob:
    scene: Scene
    nth_seed: int
    ticks: int
    specs: tuple[MeasureSpec, ...]
    rules: tuple[RuleFile, ...]
    threads: int

    def run(self) -> JobResult:
        try:
            with _catalogue if self.rules else nullcontext():
                if self.rules:
                    loader.replace_loaded(self.rules)
                return self._simulate()
        except Exception as error:
            return failure(error)

    def _simulate(self) -> JobResult:
        with closing(self.scene.reseeded(self.nth_seed).open(self.threads)) as timeline:
            timeline.recording = False
            stopwatch, readers = reports.Stopwatch(timeline), MeasureReaders(self.specs)
            for _ in range(self.ticks):
                readers.observe(timeline.world, self.ticks)
                stopwatch.step()
            return JobResult(world_hash(timeline.world), tuple(readers.read(timeline.world)), stopwatch.milliseconds())


def failure(error: BaseException) -> JobResult:
    if isinstance(error, MemoryError):
        return JobResult(error="there is not enough memory for this scene")
    return JobResult(error=str(error) if isinstance(error, InputError) else f"{type(error).__name__}: {error}")


CRASHED = JobResult(error="its process died: it crashed, ran out of memory or was killed")
