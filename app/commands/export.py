"""Writes a scene for a game engine: its artwork and colliders, or the level with its simulation."""

import argparse
from pathlib import Path

from app.commands import console, options, progress
from scenes.export import exporter
from scenes.format import reader
from scenes.model import inputs
from scenes.model.scene import Scene
from sim.base.errors import InputError, within
from sim.base.limits import MAX_TICK
from sim.base.validation import convert
from sim.engine.timeline import Timeline


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "formats:\n" + "\n".join(f"  {name:<12}{each.about}" for name, each in exporter.FORMATS.items())
    parser.add_argument("scene", type=Path, metavar="SCENE")
    parser.add_argument("--to", required=True, metavar="FORMAT", help="one of the formats below")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="OUT")
    parser.add_argument(
        "--tolerance",
        type=_tolerance,
        default=exporter.DEFAULT_TOLERANCE,
        metavar="CELLS",
        help="how far a polygon may stray from its cells; 0 is exact (default: %(default)g)",
    )
    options.add_integer(parser, "--tick", 0, MAX_TICK, "default: the tick where the scene was saved")
    options.add_repeated(parser, "--include", "MATERIAL", "give a loose material colliders too", str)


def execute(arguments: argparse.Namespace) -> int:
    with within("--to"):
        chosen = exporter.format_named(arguments.to)
    scene = reader.read(arguments.scene, console.warn)
    with within("--include"):
        include = exporter.included(arguments.include, scene.settings.materials)
    chosen.check_output(arguments.output, kept := inputs.of_scene(scene))
    timeline = _timeline_at(scene, scene.tick if arguments.tick is None else arguments.tick)
    written = exporter.export(
        timeline.world,
        arguments.to,
        arguments.output,
        arguments.tolerance,
        include,
        warn=console.warn,
        inputs=kept,
        later=timeline.later,
        title=scene.name or arguments.scene.stem,
    )
    for path in filter(Path.is_file, written):  # a pipe may be standard output itself
        print(console.printable(str(path)))
    return console.DONE


def _tolerance(text: str) -> float:
    try:
        return convert(options.parse_value(text), exporter.Tolerance)
    except InputError:
        raise argparse.ArgumentTypeError(
            f"expected a number from 0 to {exporter.MAX_TOLERANCE}, got {text!r:.40}"
        ) from None


def _timeline_at(scene: Scene, tick: int) -> Timeline:
    timeline = (scene if tick >= scene.tick else scene.restarted()).timeline()
    timeline.recording = False
    for _ in progress.tracked(timeline.seeking(tick), tick - timeline.tick, "tick"):
        pass
    return timeline
