"""Whether the user wants ticks run on the graphics card, and what has come of that."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from sim.engine.card.device import Device, DeviceError
from sim.engine.timeline import Timeline


class DeviceStatus(NamedTuple):
    name: str  # the card's, or empty if there is none
    obstacles: Sequence[str | None]  # why A, and in an A/B also B, runs on the processor


class DeviceChoice:
    def __init__(self) -> None:
        self._device: Device | None = None
        self._failure = ""

    def choose(self, open_device: Callable[[], Device] | None, timelines: Sequence[Timeline]) -> None:
        """None is the processor."""
        device, self._device, self._failure = self._device, None, ""
        self.apply(timelines)
        if device:
            device.close()
        try:
            self._device = open_device() if open_device else None
        except DeviceError as error:
            self._failure = str(error)

    def apply(self, timelines: Sequence[Timeline]) -> None:
        """Call it before stepping, since opening, undoing and comparing all make new timelines."""
        for timeline in timelines:
            timeline.use_device(self._device)

    def status(self, timelines: Sequence[Timeline]) -> DeviceStatus | None:
        """None unless the card is wanted."""
        if self._device is None:
            return DeviceStatus("", [self._failure] * len(timelines)) if self._failure else None
        self.apply(timelines)
        obstacles = [each.accelerator.obstacle(each.world) for each in timelines if each.accelerator]
        return DeviceStatus(self._device.name, obstacles)
