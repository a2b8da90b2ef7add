"""Runs a scene two ways from tick 0, and says how they differ."""

import argparse
import json
from functools import cache, partial
from pathlib import Path

from app.commands import console, options, pictures, progress
from scenes.compare import wording
from scenes.compare.comparison import Comparison, ComparisonSide
from scenes.compare.default_measures import default_measures
from scenes.compare.report import write_report
from scenes.format import reader
from scenes.model import inputs
from scenes.output.sides import Sides
from sim.base.errors import InputError, within
from sim.world.world import World


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("scene", type=Path, metavar="SCENE")
    for side in "ab":
        options.add_repeated(parser, f"--{side}", "KEY=VALUE", f"a version or a setting for {side.upper()}")
    options.add_ticks(parser, "how many ticks to run")
    options.add_seeds(parser, "run K seeds, to tell real differences from chance")
    options.add_measures(parser, "in place of those chosen for the scene")
    options.add_overrides(parser)
    parser.add_argument("--json", action="store_true", help="print the result as one JSON object")
    parser.add_argument("--report", type=Path, metavar="OUT.html", help="write pictures, charts and timings")
    pictures.configure(parser)


def execute(arguments: argparse.Namespace) -> int:
    comparison = _plan(arguments)
    if arguments.report:
        inputs.check_output(arguments.report, inputs.of_scene(comparison.a.scene))
    pictures.check_distinct(arguments, ["report", *pictures.FILES])
    shots = pictures.Pictures(arguments, comparison.a.scene, comparison.differing_keys)
    comparison.watch = partial(_shoot, shots, comparison)
    with shots.recording():
        ticks = arguments.seeds * (arguments.ticks + 1)
        for _ in progress.tracked(comparison.running(arguments.threads), ticks, "tick"):
            pass
    if arguments.report:
        write_report(comparison, arguments.report)
    print(json.dumps(comparison.summary()) if arguments.json else _as_text(comparison))
    return console.DONE


def _shoot(shots: pictures.Pictures, comparison: Comparison, a: World, b: World) -> None:
    shots.observe(a.tick, sides := Sides(a, b, comparison.differing_keys))
    if a.tick == comparison.ticks:
        shots.finish(sides)
        shots.write_still(sides)


def _plan(arguments: argparse.Namespace) -> Comparison:
    scene, warn, sides = reader.read(arguments.scene, console.warn).restarted(), cache(console.warn), []
    shared = options.overrides(arguments)
    for name in "ab":
        changes = shared | options.changes(getattr(arguments, name))
        with within(f"--{name} "):
            sides.append(ComparisonSide(scene.overridden(changes, warn), changes))
    specs = list(dict.fromkeys(spec.resolved(scene, warn) for spec in arguments.measure)) or default_measures(scene)
    if any(spec.measure == "hash" for spec in specs):
        raise InputError("a hash has no mean, and is always compared", "--measure hash")
    return Comparison(sides[0], sides[1], arguments.ticks, specs, arguments.seeds, bool(arguments.report))


def _as_text(comparison: Comparison) -> str:
    lines = [
        f"{name}  {' '.join(wording.choices(side))}  ({side.result['ms']['tick']:.3f} ms a tick)"
        for name, side in (("A", comparison.a), ("B", comparison.b))
    ]
    rows = [[f"at tick {comparison.ticks:,}", "A", "B", "B - A", ""]]
    for spec, verdict in comparison.verdicts().items():
        values = (wording.mean_and_spread(each, comparison.seeds) for each in (verdict.a, verdict.b))
        rows.append([str(spec), *values, wording.number(verdict.difference, "+"), wording.judgement(verdict)])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    table = ["  ".join(f"{row[nth]:{align}{widths[nth]}}" for nth, align in enumerate("<>>><")) for row in rows]
    lines += [f"{wording.headline(comparison)}.", "", *table, "", wording.conclusion(comparison)]
    return "\n".join(console.printable(line.rstrip()) for line in lines).rstrip()
