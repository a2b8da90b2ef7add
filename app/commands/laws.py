"""Tries a version against the laws that every version obeys."""

import argparse

from app.commands import console, options, progress
from scenes.testing.laws import LAWS, first_violation


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "versions", type=options.pair, nargs="+", metavar="FAMILY=VERSION", help="other families take their defaults"
    )
    options.add_seeds(parser, "try each law on K sets of random worlds")


def execute(arguments: argparse.Namespace) -> int:
    versions, broken = options.chosen_versions(arguments.versions), 0
    for law in progress.tracked(LAWS, len(LAWS), "law"):
        how = first_violation(law, versions, range(1, arguments.seeds + 1))
        print(f"FAIL  {law}: {how}" if how else f"pass  {law}", flush=True)
        broken += bool(how)
    print(f"{len(LAWS) - broken} passed, {broken} failed")
    return console.CHECK_FAILED if broken else console.DONE
