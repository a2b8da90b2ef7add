"""Magnetisation that a cell keeps, as one byte for its direction and one for its strength."""

import math

from sim.cells.layers import Layer

REMANENCE = Layer("remanence", 16)

LEVELS = 255
TURN = 256

DIRECTIONS = tuple((math.cos(math.tau * nth / TURN), math.sin(math.tau * nth / TURN)) for nth in range(TURN))


def packed(x: float, y: float) -> int:
    """The code for a vector whose length is at most 1."""
    level = min(int(math.hypot(x, y) * LEVELS), LEVELS)
    return level and level * TURN + round(math.atan2(y, x) / math.tau * TURN) % TURN


def unpacked(code: int) -> tuple[float, float]:
    level, (x, y) = code // TURN / LEVELS, DIRECTIONS[code % TURN]
    return level * x, level * y
