"""Lists the rule families and their versions."""

import argparse
import json

from app.commands import options
from scenes import reports
from sim import catalogue


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print everything about each version, as JSON")


def execute(arguments: argparse.Namespace) -> int:
    print(
        json.dumps(reports.versions(), indent=2) if arguments.json else "\n\n".join(map(_describe, catalogue.FAMILIES))
    )
    return options.DONE


def _describe(name: str) -> str:
    family = catalogue.family(name)
    lines = [f"{name}: {family.about}"]
    for version in family.versions:
        lines.append(f"  {version.id:<12}{version.badge:<12}{version.summary}")
        for each in version.parameters:
            span = f"{each.minimum:g} to {each.maximum:g} {each.unit}".rstrip()
            lines.append(f"{'':<26}{name}.{each.name}={each.default:g} ({span})")
    return "\n".join(lines)
