"""Runs the checks of scenes, from tick 0."""

import argparse
from collections.abc import Iterator
from pathlib import Path

from app.commands import options
from scenes import examples, files
from scenes.junit import write_junit
from scenes.suite import SceneResult, try_scene
from sim.errors import InputError


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths", type=Path, nargs="*", metavar="PATH", help="scenes, or folders of them (default: the bundled examples)"
    )
    options.add_overrides(parser)
    parser.add_argument("--junit", type=Path, metavar="OUT.xml", help="write the outcomes as JUnit XML")


def execute(arguments: argparse.Namespace) -> int:
    changes, paths = options.overrides(arguments), list(_scenes(arguments.paths or [examples.FOLDER]))
    if arguments.junit:
        files.check_writable(arguments.junit)
    results = []
    for path in paths:
        results.append(result := try_scene(path, changes, options.warn, arguments.threads))
        _print(result, str(path) if arguments.paths else path.stem)
    if arguments.junit:
        write_junit(results, arguments.junit)
    outcomes = [outcome for result in results for outcome in result.outcomes]
    failed, unusable = sum(not outcome.passed for outcome in outcomes), sum(bool(result.error) for result in results)
    print(f"{len(outcomes) - failed} passed, {failed} failed" + (f", {unusable} could not be run" if unusable else ""))
    return options.BAD_INPUT if unusable else options.CHECK_FAILED if failed else options.DONE


def _scenes(paths: list[Path]) -> Iterator[Path]:
    for path in paths:
        if not path.is_dir():
            yield path
            continue
        visible = (
            each for each in path.rglob("*") if not any(part.startswith(".") for part in each.relative_to(path).parts)
        )
        if not (found := sorted(each for each in visible if each.suffix.casefold() == ".json" and each.is_file())):
            raise InputError("there are no scenes (*.json) in this folder", file=str(path))
        yield from found


def _print(result: SceneResult, label: str) -> None:
    if result.error:
        options.complain(result.error)
    elif not result.outcomes:
        options.warn(f"{label} has no checks")
    for outcome in result.outcomes:
        print(options.printable(f"{'pass' if outcome.passed else 'FAIL'}  {label}: {outcome}"), flush=True)
