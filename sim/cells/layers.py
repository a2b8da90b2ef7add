"""Optional values that travel with matter. A layer is allocated on first use, and 0 is always its default."""

from typing import Literal, NamedTuple

from sim.jit.keys import key_from, keyed


@keyed
class Layer(NamedTuple):
    name: str
    bits: Literal[16, 32]
    cosmetic: bool = False  # left out of the hash

    @property
    def key(self) -> int:
        return key_from(f"layer {self.name}")


NO_SLOT = -1
"""What a kernel is given in place of the row of a layer that is not in use."""

ART = Layer("art", 32, cosmetic=True)
"""Imported artwork: the bytes red, green, blue and 255, or 0 for the material's own colour."""

TEMPERATURE = Layer("temperature", 32)
"""Kelvin times `PER_KELVIN`, or 0 for the material's own `temperature`, which for most is the ambient."""

PER_KELVIN = 256

STILL_TICKS = Layer("still_ticks", 16)
"""How long a cell that can settle has lain still."""

MOISTURE = Layer("moisture", 16)
"""The water that a grain holds, as an amount. No toggle drops it, since it counts toward the volume of water."""

SHARED_LAYERS = (ART, TEMPERATURE, STILL_TICKS, MOISTURE)
"""The layers that belong to no one version."""


def coded(kelvin: float) -> int:
    """A temperature as `TEMPERATURE` holds it."""
    return max(1, round(kelvin * PER_KELVIN))
