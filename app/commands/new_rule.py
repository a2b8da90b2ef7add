"""Writes a rule file of your own, from a template."""

import argparse
import shlex
from pathlib import Path

from app.commands import console
from scenes.rulefiles.template import FAMILIES, write_template
from sim.base.errors import InputError


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("family", type=str.casefold, metavar="FAMILY", help=", ".join(FAMILIES))
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="FILE.py", help="it names the version too")


def execute(arguments: argparse.Namespace) -> int:
    path: Path = arguments.output
    if path.exists():
        raise InputError("it already exists, and is left as it is", file=str(path))
    version = write_template(arguments.family, path)
    print(console.printable(f"Try it: siltworks laws {arguments.family}={version} --rules {shlex.quote(str(path))}"))
    return console.DONE
