"""What a measure is asked about."""

from typing import NamedTuple

from sim.base.units import Region


class Subject(NamedTuple):
    """What a measure looks at. No material means all but air, and no region the whole world."""

    material: str | None = None
    region: Region | None = None
    body: str | None = None
