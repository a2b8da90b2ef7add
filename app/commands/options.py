"""The flags that commands share, and the parsing of their values."""

import argparse
import json
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, NoReturn

from scenes.model.measure_specs import MeasureSpec
from sim.base.errors import InputError, within
from sim.base.limits import MAX_TICK
from sim.cells.thread_pool import MAX_THREADS
from sim.engine import catalogue

MAX_SEEDS = 10_000


class Parser(argparse.ArgumentParser):
    """Abbreviations are off, so that a new flag can never break a script."""

    def __init__(self, **options: Any) -> None:
        super().__init__(allow_abbrev=False, formatter_class=argparse.RawDescriptionHelpFormatter, **options)

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}; see `{self.prog} --help`")


def integer(least: int, most: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        try:
            if least <= (number := int(text)) <= most:
                return number
        except ValueError:
            pass
        raise argparse.ArgumentTypeError(f"expected a whole number from {least:,} to {most:,}, got {text!r:.40}")

    return parse


def pair(text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not (key.strip() and equals and value.strip()):
        raise argparse.ArgumentTypeError(f"expected two parts with `=` between them, got {text!r:.80}")
    return key.strip().casefold(), value.strip()


def measure_spec(text: str) -> MeasureSpec:
    try:
        return MeasureSpec.parse(text)
    except InputError as error:
        raise argparse.ArgumentTypeError(error.cause) from None


def add_repeated(
    parser: argparse.ArgumentParser, flag: str, metavar: str, about: str, parse: Callable[[str], Any] = pair
) -> None:
    parser.add_argument(flag, type=parse, action="append", default=[], metavar=metavar, help=f"{about} (repeatable)")


def add_integer(parser: argparse.ArgumentParser, flag: str, least: int, most: int, about: str) -> None:
    parser.add_argument(flag, type=integer(least, most), metavar="N", help=about)


def add_rules(parser: argparse.ArgumentParser) -> None:
    add_repeated(parser, "--rules", "FILE.py", "run a file that adds rule versions of your own", Path)


def add_ticks(parser: argparse.ArgumentParser, about: str) -> None:
    parser.add_argument("--ticks", type=integer(0, MAX_TICK), required=True, metavar="N", help=about)


def add_seeds(parser: argparse.ArgumentParser, about: str) -> None:
    parser.add_argument("--seeds", type=integer(1, MAX_SEEDS), default=1, metavar="K", help=about)


def add_measures(parser: argparse.ArgumentParser, about: str) -> None:
    examples = "rest_tick, surface:water, volume:water@28,0,20,64 or body.y:ball"
    add_repeated(parser, "--measure", "MEASURE", f"a measure, {about}, such as {examples}", measure_spec)


def add_overrides(parser: argparse.ArgumentParser, threads: str = "one for each core, up to 8") -> None:
    add_repeated(parser, "--use", "FAMILY=VERSION", "choose a version")
    add_repeated(parser, "--set", "KEY=VALUE", "set FAMILY.PARAMETER or materials.NAME.PROPERTY")
    add_integer(parser, "--threads", 1, MAX_THREADS, f"for a run (default: {threads})")


def overrides(arguments: argparse.Namespace) -> dict[str, Any]:
    with within("--use"):
        return chosen_versions(arguments.use) | changes(arguments.set)


def chosen_versions(pairs: Iterable[tuple[str, str]]) -> dict[str, str]:
    return {family: catalogue.FAMILIES.family(family).version(version.casefold()).id for family, version in pairs}


def changes(pairs: Iterable[tuple[str, str]]) -> dict[str, Any]:
    return {key: parse_value(text) for key, text in pairs}


def parse_value(text: str) -> Any:
    """A number, or any other JSON value, or else the text itself."""
    for parse in (json.loads, float):
        try:
            return parse(text)
        except (ValueError, RecursionError):
            continue
    return text
