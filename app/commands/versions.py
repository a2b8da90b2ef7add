"""Lists the rule families and their versions."""

import argparse
import json
import sys

from app.commands import console
from scenes.output import reports, versions_page
from sim.engine import catalogue


def configure(parser: argparse.ArgumentParser) -> None:
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="print everything about each version, as JSON")
    form.add_argument("--markdown", action="store_true", help="print the manual's page of versions")


def execute(arguments: argparse.Namespace) -> int:
    if arguments.json:
        print(json.dumps(reports.versions(), indent=2))
    elif arguments.markdown:
        sys.stdout.buffer.write(versions_page.versions_page().encode())  # the same bytes in any locale
    else:
        print("\n\n".join(map(_describe, catalogue.FAMILIES)))
    return console.DONE


def _describe(name: str) -> str:
    family = catalogue.FAMILIES.family(name)
    lines = [f"{name}: {family.about}"]
    width = max(11, *(len(version.standing) for version in family.versions))
    for version in family.versions:
        lines.append(f"  {version.id:<11} {version.standing:<{width}} {version.summary}")
        for each in version.parameters:
            span = f"{each.minimum:g} to {each.maximum:g} {each.unit}".rstrip()
            lines.append(f"{'':<{width + 15}}{name}.{each.name}={each.default:g} ({span})")
    return "\n".join(lines)
