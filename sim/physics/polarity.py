"""Which way a magnet points."""

import math
from typing import Any


def north_of(material: Any) -> tuple[float, float]:
    """The way from its south pole to its north, exactly upright or level where it should be."""
    angle = math.radians(material["north_degrees"])
    return round(math.sin(angle), 12), round(-math.cos(angle), 12)
