"""Measures the cost of a tick."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np

from app.bench import footprint, workloads
from app.bench.measurement import BenchConfig, Measurement, best_milliseconds
from app.bench.workloads import RULES, SIZES, SMALL, Workload, label
from scenes.model.scene import Scene
from scenes.output.reports import Stopwatch
from scenes.picture.painter import paint
from sim.base.units import Region
from sim.cells.thread_pool import default_threads
from sim.model.look import PRESETS

_VIEW, _VIEWED_TICK = Region(384, 200, 1280, 720), 200


def standard(config: BenchConfig) -> Iterator[Measurement]:
    for name, workload in workloads.standard().items():
        for rules in RULES:
            yield _timed(name, rules, workload.under(rules), config)


def level(config: BenchConfig) -> Iterator[Measurement]:
    for rules in ("defaults", "edition 2"):
        siege = workloads.siege().under(rules)
        yield _timed("siege", rules, siege, config)
        yield footprint.bytes_a_cell("siege", f"peak a cell, {rules}", siege, config)
    timeline = workloads.siege().scene.open(config.threads)
    timeline.seek(_VIEWED_TICK)
    for name in ("plain", "day", "night"):
        timeline.scenery.look = PRESETS.get(name)
        milliseconds = best_milliseconds(4 * config.repeats, partial(paint, timeline.world, _VIEW))
        yield Measurement("siege", f"painting {label(_VIEW[2:])}, {name}", milliseconds)


def threads(config: BenchConfig) -> Iterator[Measurement]:
    most = config.threads or default_threads()
    for rules in RULES:
        workload = workloads.mixed(SMALL).under(rules)
        rounds = [
            (run(workload, 1)["tick"], run(workload, most)["tick"], _apart(workload, most))
            for _ in range(config.repeats)
        ]
        one, many, apart = map(min, zip(*rounds, strict=True))
        parts = {"one": one, "all": many, "ceiling": one / apart}
        yield Measurement("mixed", f"{rules}: {most} threads against 1", one / many, "×", parts)


def _apart(workload: Workload, count: int) -> float:
    """A tick's cost when each thread has a world to itself. Virtual cores are often halves of one real core."""
    with ThreadPoolExecutor(count) as pool:
        return max(each["tick"] for each in pool.map(run, [workload] * count, [1] * count)) / count


def sizes(config: BenchConfig) -> Iterator[Measurement]:
    for size in SIZES:
        yield Measurement("copy", f"every array of {label(size)}, once", _copy(size, config.repeats))
        yield _timed("mixed", label(size), workloads.mixed(size)._replace(ticks=20), config)
        for material in ("sand", "water"):
            yield _timed("pour", f"{material} in a sleeping {label(size)}", workloads.pour(size, material), config)


def crowds(config: BenchConfig) -> Iterator[Measurement]:
    for (name, setting), workload in workloads.crowds().items():
        yield _timed(name, setting, workload, config)


def _timed(name: str, setting: str, workload: Workload, config: BenchConfig) -> Measurement:
    parts = min((run(workload, config.threads) for _ in range(config.repeats)), key=lambda each: each["tick"])
    return Measurement(name, setting, parts.pop("tick"), parts=parts)


def run(workload: Workload, threads: int | None) -> dict[str, float]:
    """The milliseconds of a tick and of its phases, and their 99th percentile, in one run."""
    timeline = workload.scene.open(threads)
    timeline.recording = False
    timeline.seek(workload.lead_ticks)
    stopwatch, active, each = Stopwatch(timeline), 0, []
    for _ in range(workload.ticks):
        each.append(best_milliseconds(1, stopwatch.step))
        active += timeline.world.active
    timeline.close()
    means = {"p99": float(np.percentile(each, 99))} | stopwatch.milliseconds()
    return means | ({"ns/cell": 1e6 * means["sim"] * workload.ticks / active} if active else {})


def _copy(size: tuple[int, int], repeats: int) -> float:
    """The least that touching every cell could cost."""
    grid = Scene(size=size, edits=(workloads.mixture(size),)).open().world.cells.grid
    planes = (grid.weight, grid.state, grid.matter)
    return sum(best_milliseconds(repeats, partial(np.copyto, plane.copy(), plane)) for plane in planes)
