"""What is remembered of magnetic bodies from tick to tick. The field itself is worked out from the world."""

from typing import Annotated, ClassVar

from msgspec import Meta, Struct

from sim.base.limits import MAX_BODIES
from sim.base.references import Refers
from sim.base.units import Label, Position

MOST_KEPT = 0.25  # tesla

Tesla = Annotated[float, Meta(ge=-MOST_KEPT, le=MOST_KEPT)]


class Magnetised(Struct, frozen=True, omit_defaults=True):
    refers: ClassVar[Refers] = {"body": "body"}

    body: Label
    # Across, down and round, a second squared. A sleeper keeps the one it fell asleep under, and a change wakes it.
    pull: tuple[Position, Position, Position] = (0.0, 0.0, 0.0)
    kept: tuple[Tesla, Tesla] = (0.0, 0.0)  # the field that its iron remembers, along its own axes


AllMagnetised = Annotated[tuple[Magnetised, ...], Meta(max_length=MAX_BODIES)]
