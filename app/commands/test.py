"""Runs the checks of scenes, from tick 0."""

import argparse
from pathlib import Path

from app.commands import console, options, progress
from scenes import examples
from scenes.format.discovery import scene_files
from scenes.model import inputs
from scenes.testing.junit import write_junit
from scenes.testing.runner import SceneResult, run_scene_checks


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths", type=Path, nargs="*", metavar="PATH", help="scenes, or folders of them (default: the bundled examples)"
    )
    options.add_overrides(parser)
    parser.add_argument("--junit", type=Path, metavar="OUT.xml", help="write the outcomes as JUnit XML")


def execute(arguments: argparse.Namespace) -> int:
    changes = options.overrides(arguments)
    paths = list(scene_files(arguments.paths or [examples.FOLDER], console.warn))
    if arguments.junit:
        inputs.check_output(arguments.junit, inputs.of_files(paths))
    results = []
    for path in progress.tracked(paths, len(paths), "scene"):
        results.append(result := run_scene_checks(path, changes, console.warn, arguments.threads))
        _print(result, str(path) if arguments.paths else path.stem)
    if arguments.junit:
        write_junit(results, arguments.junit)
    outcomes = [outcome for result in results for outcome in result.outcomes]
    failed, unusable = sum(not outcome.passed for outcome in outcomes), sum(bool(result.error) for result in results)
    print(f"{len(outcomes) - failed} passed, {failed} failed" + (f", {unusable} could not be run" if unusable else ""))
    return console.BAD_INPUT if unusable else console.CHECK_FAILED if failed else console.DONE


def _print(result: SceneResult, label: str) -> None:
    if result.error:
        console.print_error(result.error)
    elif not result.outcomes:
        console.warn(f"{label} has no checks")
    for outcome in result.outcomes:
        print(console.printable(f"{'pass' if outcome.passed else 'FAIL'}  {label}: {outcome}"), flush=True)
