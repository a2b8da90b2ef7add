"""Measures the `margolus` versions on the graphics card, against the processor."""

import sys
from collections.abc import Iterator
from contextlib import closing

from app.bench import workloads
from app.bench.measurement import BenchConfig, Measurement
from app.gl_device import GlDevice
from scenes.model.scene import Scene
from sim.engine.card.device import Device, DeviceError
from sim.jit.clock import now

SIZES = workloads.SMALL, (4096, 4096)
TICKS = 200

_RULES = dict.fromkeys(("powder", "liquid", "gas"), "margolus")


def against_processor(config: BenchConfig) -> Iterator[Measurement]:
    try:
        with closing(GlDevice()) as device:
            for size in SIZES:
                yield _compared(size, config, device)
    except DeviceError as error:
        print(f"siltworks: the graphics card is not timed: {error}", file=sys.stderr)


def _compared(size: tuple[int, int], config: BenchConfig, device: Device) -> Measurement:
    scene = workloads.mixed(size).scene.overridden(_RULES, print)
    rounds = [(_run(scene, config, None), _run(scene, config, device)) for _ in range(config.repeats)]
    processor, card = map(min, zip(*rounds, strict=True))
    setting = f"{workloads.label(size)} on {device.name}"
    return Measurement("mixed", setting, processor / card, "×", {"processor": processor, "card": card})


def _run(scene: Scene, config: BenchConfig, device: Device | None) -> float:
    """Milliseconds a tick, with the copying to the card and back."""
    with closing(scene.open(config.threads)) as timeline:
        timeline.recording = False
        timeline.use_device(device, _refuse)
        start = now()
        timeline.seek(TICKS)
        timeline.use_device(None)
        return 1000 * (now() - start) / TICKS


def _refuse(tick: int, obstacle: str) -> None:
    raise DeviceError(obstacle)
