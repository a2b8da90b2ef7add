"""Times standard workloads on this machine."""

import argparse
import json
import time
from collections.abc import Callable, Iterator

from app import system
from app.bench import device, editing, footprint, runtime, ticks
from app.bench.measurement import BenchConfig, Measurement, in_child
from app.commands import console, options
from sim.cells.thread_pool import MAX_THREADS


def _window(config: BenchConfig) -> Iterator[Measurement]:
    return in_child(_painting, time.time())


def _painting(began: float) -> Iterator[Measurement]:
    from app.bench import window  # the other sections never load Qt

    return window.painting(began)


def _soak(config: BenchConfig) -> Iterator[Measurement]:
    from app.bench import soak

    return soak.memory_over(config.minutes)


_HEADLESS: dict[str, Callable[[BenchConfig], Iterator[Measurement]]] = {
    "workloads": ticks.standard,
    "level": ticks.level,
    "threads": ticks.threads,
    "sizes": ticks.sizes,
    "crowds": ticks.crowds,
    "runtime": runtime.against_editor,
    "editing": editing.editing,
    "memory": footprint.memory,
    "start": footprint.start,
}
_ON_SCREEN = {"window": _window, "soak": _soak}
_SECTIONS = _HEADLESS | {"device": device.against_processor} | _ON_SCREEN


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--only",
        action="append",
        choices=_SECTIONS,
        help="repeatable (default: all but device, window and soak; the last two need a display)",
    )
    parser.add_argument(
        "--repeats", type=options.integer(1, 30), default=5, metavar="N", help="keep the best of N runs (default: 5)"
    )
    options.add_integer(parser, "--threads", 1, MAX_THREADS, "default: one for each core, up to 8")
    parser.add_argument(
        "--minutes", type=options.integer(1, 1440), default=10, metavar="N", help="the length of soak (default: 10)"
    )
    parser.add_argument("--json", action="store_true", help="print the figures as one JSON list")


def execute(arguments: argparse.Namespace) -> int:
    config, rows = BenchConfig(arguments.repeats, arguments.threads, arguments.minutes), []
    sections = dict.fromkeys(arguments.only or _HEADLESS)
    if sections.keys() & _ON_SCREEN.keys():
        system.require_desktop()
    for section in sections:
        for nth, measurement in enumerate(in_child(_SECTIONS[section], config)):
            rows.append({"section": section, **measurement._asdict()})
            if not arguments.json:
                print(f"  {measurement}" if nth else f"{section}\n  {measurement}", flush=True)
    if arguments.json:
        print(json.dumps(rows))
    return console.DONE
