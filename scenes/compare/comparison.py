"""Steps A and B together, under each of several seeds, and keeps what they show."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from typing import Any

from scenes.compare.pictures import Still, take_still
from scenes.compare.spread import Spread, Verdict
from scenes.model.measure_specs import MeasureReaders, MeasureSpec
from scenes.model.scene import Scene
from scenes.output import reports
from sim.engine.timeline import Timeline
from sim.measures.conditions import Reading
from sim.measures.difference import same
from sim.world.world import World

_STILLS = 5
_STRIP_SIDE, _LAST_SIDE = 640, 1600
_FEWEST_SAMPLES, _MOST_SAMPLES, _CELLS_SAMPLED = 8, 60, 30_000_000


@dataclass
class ComparisonSide:
    scene: Scene  # at tick 0, with `changes` made
    changes: Mapping[str, Any]
    result: dict[str, Any] = field(default_factory=dict)  # of the first seed, as `run --json` gives it
    readings: defaultdict[int, list[list[Reading]]] = field(default_factory=lambda: defaultdict(list))

    def spread(self, spec: int, tick: int) -> Spread:
        return Spread.of(seed[spec] for seed in self.readings[tick])


@dataclass
class Comparison:
    """Everything but the readings comes from the first seed."""

    a: ComparisonSide
    b: ComparisonSide
    ticks: int
    specs: Sequence[MeasureSpec]
    seeds: int = 1
    illustrated: bool = False  # whether to take stills, and readings along the way
    watch: Callable[[World, World], None] = lambda a, b: None  # is shown every tick
    first_difference: int | None = None
    stills: list[Still] = field(default_factory=list)

    def running(self, threads: int | None = None) -> Iterator[None]:
        """Does the work, and yields after each tick."""
        for nth in range(self.seeds):
            with ExitStack() as stack:
                scenes = (side.scene.reseeded(nth) for side in (self.a, self.b))
                yield from self._run([stack.enter_context(closing(each.open(threads))) for each in scenes], nth == 0)

    @property
    def differing_keys(self) -> list[str]:
        a, b = self.a.changes, self.b.changes
        return [key for key in {**a, **b} if (key in a, a.get(key)) != (key in b, b.get(key))]

    @property
    def sampled_ticks(self) -> list[int]:
        """Reading a measure looks at every cell, so a large world is read less often."""
        if not self.illustrated:
            return [self.ticks]
        samples = min(max(_CELLS_SAMPLED // math.prod(self.a.scene.size), _FEWEST_SAMPLES), _MOST_SAMPLES)
        return sorted({self.ticks * nth // samples for nth in range(samples + 1)})

    def verdicts(self) -> dict[MeasureSpec, Verdict]:
        """At the last tick."""
        return {
            spec: Verdict(self.a.spread(nth, self.ticks), self.b.spread(nth, self.ticks), self.seeds)
            for nth, spec in enumerate(self.specs)
        }

    def summary(self) -> dict[str, Any]:
        measures = {
            str(spec): {
                "a": verdict.a._asdict(),
                "b": verdict.b._asdict(),
                "difference": verdict.difference,
                "exceeds_spread": verdict.exceeds_spread,
            }
            for spec, verdict in self.verdicts().items()
        }
        runs = {"a": self.a.result, "b": self.b.result}
        return {"first_difference": self.first_difference, **runs, "seeds": self.seeds, "measures": measures}

    def _run(self, timelines: list[Timeline], first: bool) -> Iterator[None]:
        runs = [_SideRun(side, each, self.specs) for side, each in zip((self.a, self.b), timelines, strict=True)]
        due, stills = self.sampled_ticks, self._still_ticks() if first else set()
        for tick in range(self.ticks + 1):
            for run in runs:
                run.reach(tick, due[0])
            if tick == due[0]:
                del due[0]
            a, b = (timeline.world for timeline in timelines)
            if first and self.first_difference is None and not same(a, b):
                self.first_difference = tick
            if first:
                self.watch(a, b)
            if tick in stills:
                self.stills.append(take_still(a, b, _LAST_SIDE if tick == self.ticks else _STRIP_SIDE))
            yield
        for run in runs if first else ():
            run.record_result()

    def _still_ticks(self) -> set[int]:
        """Closer together at the start, when most happens."""
        return {self.ticks * nth**2 // _STILLS**2 for nth in range(1, _STILLS + 1)} if self.illustrated else set()


class _SideRun:
    """One side under one seed."""

    def __init__(self, side: ComparisonSide, timeline: Timeline, specs: Sequence[MeasureSpec]) -> None:
        timeline.recording = False
        self._side, self._timeline = side, timeline
        self._stopwatch, self._readers = reports.Stopwatch(timeline), MeasureReaders(specs)

    def reach(self, tick: int, next_reading: int) -> None:
        if tick:
            self._stopwatch.step()
        self._readers.observe(self._timeline.world, next_reading)
        if tick == next_reading:
            self._side.readings[tick].append(self._readers.read(self._timeline.world))

    def record_result(self) -> None:
        self._side.result = reports.summary(self._timeline.world) | {"ms": self._stopwatch.milliseconds()}
