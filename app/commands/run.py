"""Steps a scene with no display."""

import argparse
import json
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from pathlib import Path
from typing import Any

from app.commands import console, options, pictures, progress
from app.gl_device import GlDevice
from scenes.format import reader, writer
from scenes.model import inputs
from scenes.model.scene import Scene
from scenes.output import reports
from sim.actors.bodies.bodies import REBUILD_TICKS
from sim.engine.card.accelerator import Accelerator
from sim.engine.card.device import DeviceError
from sim.engine.timeline import Timeline

_OUTPUTS = {
    "trace": ("OUT.csv", "write the measures of every tick"),
    "save": ("OUT.json", "save the scene at the last tick"),
    "npz": ("OUT.npz", "write the last tick's grid as NumPy arrays"),
}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("scene", type=Path, metavar="SCENE")
    options.add_ticks(parser, "how many more ticks to run")
    options.add_overrides(parser)
    parser.add_argument("--seed", type=options.integer(-(2**63), 2**63 - 1), help="replace the seed; implies --restart")
    parser.add_argument("--restart", action="store_true", help="start from tick 0, not from where the scene was saved")
    parser.add_argument(
        "--device",
        choices=("cpu", "gl"),
        default="cpu",
        help="gl runs the margolus versions on the graphics card, with the same result (default: cpu)",
    )
    parser.add_argument("--json", action="store_true", help="print the result as one JSON object")
    for name, (metavar, about) in _OUTPUTS.items():
        parser.add_argument(f"--{name}", type=Path, metavar=metavar, help=about)
    pictures.configure(parser)


def execute(arguments: argparse.Namespace) -> int:
    scene = _scene(arguments)
    _check_outputs(arguments, scene)
    shots = pictures.Pictures(arguments, scene)
    timeline = scene.open(arguments.threads)
    with _on_card(timeline) if arguments.device == "gl" else nullcontext() as accelerator:
        milliseconds = _run(timeline, arguments, shots)
    if arguments.save:
        writer.write(scene.at(timeline), arguments.save)
    shots.write_still(timeline.world)
    if arguments.npz:
        reports.write_npz(timeline.world, arguments.npz)
    for notice in timeline.world.notices:
        console.warn(notice)
    result = reports.summary(timeline.world) | {"ms": milliseconds}
    if arguments.device == "gl":
        result["device"] = _device_report(accelerator)
    print(json.dumps(result) if arguments.json else _as_text(result))
    return console.DONE


def _scene(arguments: argparse.Namespace) -> Scene:
    scene, changes = reader.read(arguments.scene, console.warn), options.overrides(arguments)
    if arguments.seed is not None:
        changes["seed"] = arguments.seed
    restart = arguments.restart or arguments.seed is not None
    return (scene.restarted() if restart else scene).overridden(changes, console.warn)


def _check_outputs(arguments: argparse.Namespace, scene: Scene) -> None:
    pictures.check_distinct(arguments, ["trace", "save", *pictures.FILES, "npz"])
    for name in _OUTPUTS:
        if path := getattr(arguments, name):
            inputs.check_output(path, scene.images if name == "save" else inputs.of_scene(scene))


@contextmanager
def _on_card(timeline: Timeline) -> Iterator[Accelerator | None]:
    try:
        device = GlDevice()
    except DeviceError as error:
        console.warn(f"running on the processor: {error}")
        yield None
        return
    with closing(device):
        timeline.use_device(device, _explain)
        try:
            yield timeline.accelerator
        finally:
            timeline.use_device(None)


def _explain(tick: int, obstacle: str) -> None:
    console.warn(f"running on the processor from tick {tick:,}: {obstacle}")


def _device_report(accelerator: Accelerator | None) -> dict[str, Any]:
    if accelerator is None:
        return {"name": None, "ticks": 0, "ms": 0.0}
    milliseconds = round(1000 * accelerator.seconds / max(accelerator.ticks, 1), 5)
    return {"name": accelerator.device.name, "ticks": accelerator.ticks, "ms": milliseconds}


def _run(timeline: Timeline, arguments: argparse.Namespace, shots: pictures.Pictures) -> dict[str, float]:
    stopwatch, ticks, trace = reports.Stopwatch(timeline), arguments.ticks, []
    with shots.recording():
        if shots.records and shots.first < timeline.tick:
            _record_past(timeline, shots)
        for done in progress.tracked(range(ticks + 1), ticks, "tick"):
            if done:
                # Saving needs only the last keyframe.
                timeline.recording = bool(arguments.save) and ticks - done < REBUILD_TICKS
                stopwatch.step()
            if arguments.trace:
                trace.append(reports.trace_row(timeline.world))
            # Between frames the recorders only count, and the cells can stay on the card.
            shots.observe(timeline.tick, timeline.world if shots.due(timeline.tick) else timeline.unread_world)
        shots.finish(timeline.world)
    if arguments.trace:
        reports.write_trace(trace, arguments.trace)
    return stopwatch.milliseconds()


def _record_past(timeline: Timeline, shots: pictures.Pictures) -> None:
    """Replays what came before a saved scene's tick on a branch, so that the run itself is as it would be without."""
    past, ticks = timeline.branch(shots.first), range(shots.first, timeline.tick)
    past.recording = False
    for tick in progress.tracked(ticks, len(ticks), "earlier tick"):
        shots.observe(tick, past.world)
        past.step()


def _as_text(result: dict[str, Any]) -> str:
    asleep = sum(body["asleep"] for body in result["bodies"])
    lines = {
        "tick": result["tick"],
        "hash": result["hash"],
        "active": f"{result['active']:,} cells",
        "versions": " ".join(f"{family}={version}" for family, version in result["versions"].items()),
        "volume": ", ".join(f"{name} {volume:.10g}" for name, volume in result["volume"].items()) or "empty",
        "bodies": f"{len(result['bodies'])}, of which {asleep} asleep" if result["bodies"] else "none",
        "ms": ", ".join(f"{phase} {spent:.3f}" for phase, spent in result["ms"].items()),
    }
    if device := result.get("device"):
        lines["device"] = "{name}: {ticks:,} ticks, at {ms:.3f} ms".format(**device) if device["name"] else "none"
    return "\n".join(console.printable(f"{label:<10}{text}") for label, text in lines.items())
