"""Tells a real difference from chance."""

import math
from collections.abc import Iterable
from statistics import fmean, stdev
from typing import NamedTuple

from sim.measures.conditions import Reading

_ROUNDING = 1e-9


class Spread(NamedTuple):
    """One measure over several seeds."""

    mean: float | None
    spread: float | None  # the sample standard deviation, which takes two values
    runs: int  # the seeds in which there was something to measure

    @classmethod
    def of(cls, readings: Iterable[Reading]) -> "Spread":
        values = [each for each in readings if isinstance(each, int | float) and math.isfinite(each)]
        return cls(fmean(values) if values else None, stdev(values) if len(values) > 1 else None, len(values))


class Verdict(NamedTuple):
    a: Spread
    b: Spread
    seeds: int

    @property
    def difference(self) -> float | None:
        """B less A."""
        return None if self.a.mean is None or self.b.mean is None else self.b.mean - self.a.mean

    @property
    def exceeds_spread(self) -> bool | None:
        """Whether the means lie further apart than the two spreads together, or None if it is too early to say.

        A measure that one side has under every seed, and the other under none, counts too.
        """
        if self.seeds > 1 and {self.a.runs, self.b.runs} == {0, self.seeds}:
            return True
        if self.difference is None or self.a.spread is None or self.b.spread is None:
            return None
        return abs(self.difference) > self.a.spread + self.b.spread + _ROUNDING
