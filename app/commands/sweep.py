"""Runs scenes under many versions, parameters and seeds from tick 0, to CSV."""

import argparse
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any

from app.commands import console, options, progress
from scenes.format.discovery import scene_files
from scenes.model import inputs
from scenes.sweep.cluster import Cluster
from scenes.sweep.job import JobResult, SweepJob
from scenes.sweep.local import run_locally
from scenes.sweep.plan import SweepPlan
from scenes.sweep.table import ResultTable, writing_table
from sim.base.errors import InputError
from sim.cells.thread_pool import default_threads

_MAX_JOBS = 256


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("scenes", type=Path, nargs="+", metavar="SCENE", help="scenes, or folders of them")
    options.add_repeated(parser, "--vary", "KEY=A,B", "run each value, in every combination with the others")
    options.add_ticks(parser, "how many ticks each run takes")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="OUT.csv")
    options.add_seeds(parser, "run each combination under K seeds")
    options.add_measures(parser, "as a column")
    options.add_overrides(parser, threads="1")
    where = parser.add_mutually_exclusive_group()
    where.add_argument(
        "--jobs",
        type=options.integer(1, _MAX_JOBS),
        metavar="N",
        help="processes (default: one for each core, up to 8)",
    )
    where.add_argument("--scheduler", metavar="ADDRESS", help="run on this Dask cluster, such as tcp://HOST:8786")


def execute(arguments: argparse.Namespace) -> int:
    plan = _plan(arguments)
    inputs.check_output(arguments.output, inputs.of_files(plan.scenes))
    runs = plan.runs(cache(console.warn))
    jobs = {number: run.work for number, run in enumerate(runs) if isinstance(run.work, SweepJob)}
    refused = {number: run.work for number, run in enumerate(runs) if isinstance(run.work, JobResult)}
    if not jobs:
        raise InputError(refused[0].error)
    with ExitStack() as stack:
        outcomes = _start(jobs, arguments, stack)
        table = stack.enter_context(writing_table(plan, runs, arguments.output))
        failed = _fill(table, chain(refused.items(), outcomes), len(runs))
    print(console.printable(f"{arguments.output}: {len(runs) - failed:,} finished, {failed:,} failed"))
    return console.BAD_INPUT if failed else console.DONE


def _plan(arguments: argparse.Namespace) -> SweepPlan:
    varied: dict[str, list[Any]] = {}
    for key, text in arguments.vary:
        values = [each.strip() for each in text.split(",")]
        if not all(values):
            raise InputError("a value is missing between the commas", f"--vary {key}={text}")
        varied.setdefault(key, []).extend(map(options.parse_value, values))
    return SweepPlan(
        scenes=list(scene_files(arguments.scenes, console.warn)),
        varied=varied,
        ticks=arguments.ticks,
        fixed=options.overrides(arguments),
        seeds=arguments.seeds,
        specs=arguments.measure,
        threads=arguments.threads or 1,
    )


def _start(
    jobs: dict[int, SweepJob], arguments: argparse.Namespace, stack: ExitStack
) -> Iterator[tuple[int, JobResult]]:
    if arguments.scheduler is None:
        return stack.enter_context(closing(run_locally(jobs, arguments.jobs or default_threads())))
    return stack.enter_context(closing(Cluster(arguments.scheduler, console.warn))).run(jobs)


def _fill(table: ResultTable, outcomes: Iterable[tuple[int, JobResult]], total: int) -> int:
    """Returns how many runs failed. Each cause is reported once, as soon as it is known."""
    causes, failed = set(), 0
    progress.report(progress.Count("run", 0, total))
    try:
        with progress.shown(at_once=True):
            for number, outcome in outcomes:
                table.add(number, outcome)
                if outcome.error and outcome.error not in causes:
                    console.print_error(f"run {number + 1}: {outcome.error}")
                causes.add(outcome.error)
                failed += bool(outcome.error)
                progress.report(progress.Count("run", len(table.rows), total))
    finally:
        if len(table.rows) < total:
            console.warn(f"the sweep is cut short; the file keeps the {len(table.rows):,} of {total:,} runs that ended")
    return failed
