"""Chooses a few colours for many, and mixes two of them for each of the rest. Colours are packed as 0xBBGGRR."""

from functools import reduce

import numpy as np
from numpy.typing import NDArray

Colors = NDArray[np.uint32]
Points = NDArray[np.float32]

_COLORS = 1 << 24
_SALIENCE = np.array([0.85, 1.0, 0.7], np.float32)  # how much an error shows in red, green and blue
_SMOOTH_STEP, _SMOOTH_WEIGHT = 3, 16
_MOST_CLUSTERED, _ROUNDS = 40_000, 6
_GRAIN_COST = 0.06  # of a mix's variance against its error, which keeps distant colours from being mixed
_BATCH = 2048

_BAYER = reduce(lambda m, _: np.block([[4 * m, 4 * m + 2], [4 * m + 3, 4 * m + 1]]), range(3), np.zeros((1, 1), int))


class Histogram:
    """How much each colour matters. Those of gradients count for more, since an error there shows as a band."""

    def __init__(self) -> None:
        self._weights = np.zeros(_COLORS, np.float32)

    def add(self, colors: Colors) -> None:
        green = (colors >> 8 & 255).astype(np.int16)
        smooth = np.ones(colors.shape, np.bool_)
        smooth[1:] &= abs(np.diff(green, axis=0)) <= _SMOOTH_STEP
        smooth[:, 1:] &= abs(np.diff(green, axis=1)) <= _SMOOTH_STEP
        np.add.at(self._weights, colors.ravel(), np.where(smooth, _SMOOTH_WEIGHT, 1).astype(np.float32).ravel())

    def palette(self, size: int) -> NDArray[np.uint8]:
        """RGB rows: the colours themselves if they fit, and otherwise the centres of weighted k-means."""
        colors = np.flatnonzero(self._weights > 0).astype(np.uint32)
        if len(colors) <= size:
            return _unpacked(colors)
        points, weights = _points(colors), self._weights[colors].astype(np.float64)
        for mask in (0xFEFEFE, 0xFCFCFC, 0xF8F8F8):
            if len(points) > _MOST_CLUSTERED:
                groups = np.unique(colors & mask, return_inverse=True)[1]
                points, weights = _means(groups, _points(colors), self._weights[colors])
        weights = np.sqrt(weights)  # or a brief flash would get no colour of its own
        centres = _seeds(points, weights, size)
        for _ in range(_ROUNDS):
            centres = _means(_nearest(points, centres), points, weights)[0]
        return np.rint(centres / _SALIENCE).astype(np.uint8)


class OrderedDither:
    """A pixel's index follows from its colour and place alone, so what stands still never shimmers."""

    def __init__(self, palette: NDArray[np.uint8], shape: tuple[int, ...], grain: int) -> None:
        """The pattern is made of squares of `grain` pixels."""
        self._centres = palette * _SALIENCE
        self._mixes = np.zeros((_COLORS, 3), np.uint8)  # two indices, and 1 + the second's share in 64ths
        rows, columns = (np.arange(side) // grain % len(_BAYER) for side in shape)
        self._thresholds = (_BAYER + 1).astype(np.uint8)[np.ix_(rows, columns)]

    def indices(self, colors: Colors, where: NDArray[np.bool_]) -> NDArray[np.uint8]:
        """Of the pixels that `where` picks, in reading order."""
        picked = colors[where]
        new = np.unique(picked[self._mixes[picked, 2] == 0])
        for start in range(0, len(new), _BATCH):
            self._mixes[new[start : start + _BATCH]] = self._mix(_points(new[start : start + _BATCH]))
        first, second, share = self._mixes.take(picked, axis=0).T
        return np.where(share > self._thresholds[where], second, first)

    def _mix(self, points: Points) -> NDArray[np.int64]:
        """The nearest colour, and whichever other best makes up what it lacks."""
        centres, first = self._centres, _nearest(points, self._centres)
        lack = points - centres[first]
        along = lack @ centres.T - (lack * centres[first]).sum(axis=1, keepdims=True)
        span = np.maximum(((centres[:, None] - centres) ** 2).sum(axis=2), 1e-3)[first]
        share = (along / span).clip(0, 0.5)
        second = (share * (span * (share + _GRAIN_COST * (1 - share)) - 2 * along)).argmin(axis=1)
        steps = np.rint(_BAYER.size * share[np.arange(len(points)), second]).astype(np.int64)
        return np.stack([first, second, 1 + steps], axis=1)


def _unpacked(colors: Colors) -> NDArray[np.uint8]:
    return np.stack([colors, colors >> 8, colors >> 16], axis=1).astype(np.uint8)


def _points(colors: Colors) -> Points:
    return _unpacked(colors) * _SALIENCE


def _nearest(points: Points, centres: Points) -> NDArray[np.intp]:
    offsets = (centres**2).sum(axis=1) / 2
    batches = np.split(points, range(_BATCH, len(points), _BATCH))
    return np.concatenate([(offsets - batch @ centres.T).argmin(axis=1) for batch in batches])


def _means(
    groups: NDArray[np.intp], points: Points, weights: NDArray[np.floating]
) -> tuple[Points, NDArray[np.float64]]:
    """The centre and the weight of each group that is not empty."""
    totals = np.bincount(groups, weights).astype(np.float64)
    sums = np.stack([np.bincount(groups, weights * axis) for axis in points.T], axis=1)
    return (sums[totals > 0] / totals[totals > 0, None]).astype(np.float32), totals[totals > 0]


def _seeds(points: Points, weights: NDArray[np.float64], count: int) -> Points:
    """Each is the point that those before it serve worst."""
    chosen, distances, axes = [int(weights.argmax())], np.full(len(points), np.inf, np.float32), points.T.copy()
    while len(chosen) < count:
        distances = np.minimum(distances, ((axes - points[chosen[-1], :, None]) ** 2).sum(axis=0))
        chosen.append(int((weights * distances).argmax()))
    return points[chosen]
