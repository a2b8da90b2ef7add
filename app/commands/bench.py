"""Times standard workloads on this machine."""

import argparse
import json

from app.commands import options
from scenes import bench
from sim.cells.crew import MAX_THREADS


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--repeats", type=options.whole(1, 30), default=5, metavar="N", help="keep the best of N runs (default: 5)"
    )
    parser.add_argument(
        "--threads", type=options.whole(1, MAX_THREADS), metavar="N", help="default: one for each core, up to 8"
    )
    parser.add_argument("--json", action="store_true", help="print the figures as one JSON list")


def execute(arguments: argparse.Namespace) -> int:
    figures = bench.figures(arguments.repeats, arguments.threads)
    if arguments.json:
        print(json.dumps([figure._asdict() for figure in figures]))
    else:
        for name, setting, milliseconds in figures:
            print(f"{name:<12}{setting:<38}{milliseconds:10.3f} ms", flush=True)
    return options.DONE
