"""Measures the `margolus` versions on the graphics card, against the processor."""

from collections.abc import Iterator
from contextlib import closing

from app.bench import workloads
from app.bench.measurement import BenchConfig, Measurement
from app.commands import options
from app.gl_device import GlDevice
from scenes.model.scene import Scene
from sim.engine.card.device import Device, DeviceError
from sim.jit.clock import now

SIZES = workloads.SMALL, (4096, 4096)
TICKS = 200

_RULES = dict.fromkeys(("powder", "liquid", "gas"), "margolus")


def against_processor(config: BenchConfig) -> Iterator[Measurement]:
    try:
        device = GlDevice()
    except DeviceError as error:
        options.warn(f"the graphics card is not timed: {error}")
        return
    with closing(device):
        for size in SIZES:
            scene = workloads.mixed(size).scene.overridden(_RULES, print)
            rounds = [(_run(scene, config, None), _run(scene, config, device)) for _ in range(config.repeats)]
            processor, card = map(min, zip(*rounds, strict=True))
            setting = f"{workloads.label(size)} on {device.name}"
            yield Measurement("mixed", setting, processor / card, "×", {"processor": processor, "card": card})


def _run(scene: Scene, config: BenchConfig, device: Device | None) -> float:
    """Milliseconds a tick, with the copying to the card and back."""
    with closing(scene.open(config.threads)) as timeline:
        timeline.recording = False
        timeline.use_device(device, lambda _, why: options.warn(f"the card's figure is the processor's: {why}"))
        start = now()
        timeline.seek(TICKS)
        timeline.use_device(None)
        return 1000 * (now() - start) / TICKS
