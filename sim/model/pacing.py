"""What a version of pacing decides from."""

from typing import NamedTuple


class Pulse(NamedTuple):
    owed_ticks: float  # how far the simulation is behind the wall clock, at the chosen speed
    ticks_per_second: float  # the chosen speed
    shown: bool  # whether the window has drawn the latest tick
