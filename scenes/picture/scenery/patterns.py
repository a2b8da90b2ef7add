"""The built-in backdrops. Each tiles across, and takes its colours from the sky, as distant things do."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from scenes.picture.scenery.images import Pixels
from sim.base.colors import rgb_of
from sim.model.look import PatternName

Field = NDArray[np.float64]
_TALLEST = 512  # a taller world has them no larger
_WHITE, _SHADE, _LEAF = np.array([(255, 250, 240), (24, 34, 66), (30, 74, 70)], float)


def gradient(sky: tuple[str, ...], rows: int) -> Field:
    """Red, green and blue, for each row."""
    stops, downs = np.array([rgb_of(each) for each in sky], float), (np.arange(rows) + 0.5) / rows
    return np.stack([np.interp(downs, np.linspace(0, 1, len(stops)), channel) for channel in stops.T], axis=1)


@lru_cache(maxsize=16)
def drawn(name: PatternName, sky: tuple[str, ...], world_height: int) -> tuple[int, Pixels]:
    """Its top in the world, and its pixels. The last row stands for all that lie below it."""
    height = min(max(world_height, 64), _TALLEST)
    colors, alpha = _PATTERNS[name](gradient(sky, height)[:, None], 3 * height // 64 * 64)
    rgba = np.dstack([np.broadcast_to(colors, (*alpha.shape, 3)) * (alpha[..., None] > 0), 255 * alpha])
    pixels = np.ascontiguousarray(rgba.clip(0, 255).round().astype(np.uint8)).view("<u4")[..., 0]
    first, last = int(pixels.any(1).argmax()), height - int((pixels != pixels[-1]).any(1)[::-1].argmax())
    top = 0 if name == "stars" else (world_height - height) // (4 if name == "clouds" else 2)
    return top + first, pixels[first : last + 1]


def _noise(seed: int, shape: tuple[int, int], cells: tuple[int, int], octaves: int) -> Field:
    """Value noise from about -1 to 1, which tiles."""
    total, random = np.zeros(shape), np.random.RandomState(seed)
    for octave in range(octaves):
        field = random.uniform(-1, 1, (cells[0] << octave, cells[1] << octave))
        for axis, side in enumerate(shape):
            along = np.arange(side) * field.shape[axis] / side
            share = np.expand_dims((along % 1) ** 2 * (3 - 2 * (along % 1)), 1 - axis)
            low, high = (field.take(along.astype(int) + step, axis, mode="wrap") for step in (0, 1))
            field = low + (high - low) * share
        total += field / 2**octave
    return total


def _sunlight(sky: Field) -> Field:
    """Its brightest colour."""
    return sky[sky.sum((1, 2)).argmax()]


def _ridge(sky: Field, skyline: Field, tint: Field, strength: float) -> tuple[Field, Field]:
    """It fades into the mist at its foot."""
    below = np.arange(len(sky))[:, None] - skyline
    mist = (np.arange(len(sky)) - skyline.min()).clip(0, len(sky) * 0.36)[:, None, None] / len(sky)
    haze = sky[len(sky) * 3 // 4]
    return haze + (tint - haze) * strength * (1 - np.round(mist * 36) / 36 * 0.9), (below >= 0).astype(float)


def _mountains(sky: Field, width: int) -> tuple[Field, Field]:
    rows = len(sky)
    peaks = sum(abs(_noise(3 + nth, (1, width), (1, 5 << nth), 1)) / 2.1**nth for nth in range(5))
    skyline = rows * (0.3 + 0.24 * np.asarray(peaks))
    colors, alpha = _ridge(sky, skyline, (sky[0] + _SHADE) / 2, 0.42)
    below = np.arange(rows)[:, None] - skyline
    slope = (np.roll(skyline, 9) - np.roll(skyline, -9))[0]
    crags = 0.45 * below + (2 + 0.12 * below) * _noise(4, (rows, width), (40, 50), 2)
    sunny = slope.take(np.arange(width) - crags.astype(int), mode="wrap") > 0
    return colors + (_sunlight(sky) - colors) * (0.26 * sunny * (1 - below / (0.2 * rows)).clip(0, 1))[..., None], alpha


def _hills(sky: Field, width: int) -> tuple[Field, Field]:
    skyline = len(sky) * (0.62 + 0.07 * _noise(5, (1, width), (1, 6), 3))
    return _ridge(sky, skyline, (sky[0] + 2 * _LEAF) / 3, 0.56)


def _forest(sky: Field, width: int) -> tuple[Field, Field]:
    rows, random, xs = len(sky), np.random.RandomState(6), np.arange(width)
    skyline = ground = rows * (0.66 + 0.05 * _noise(7, (1, width), (1, 5), 2))
    tall = 9 + rows / 40
    for x in random.randint(0, width, int(width * 3.5 / tall)):
        aside = abs((xs - x + width // 2) % width - width // 2)
        skyline = np.minimum(skyline, ground[0, x] - tall * random.uniform(0.4, 1.2) + 3 * aside - aside % 2)
    return _ridge(sky, skyline, (sky[0] + _SHADE) / 2, 0.72)


def _clouds(sky: Field, width: int) -> tuple[Field, Field]:
    rows = len(sky)
    band = ((np.arange(rows)[:, None] / rows - 0.2) / 0.25) ** 2
    body = _noise(8, (rows, width), (11, 14), 4) - 0.44 - 0.5 * band
    sunlit = np.round((0.62 + 4 * (body - np.roll(body, 1 + rows // 120, 0))).clip(0, 1) * 3) / 3
    whiteness = (_sunlight(sky).mean() / 255) ** 2
    bright = (_sunlight(sky) + _WHITE * whiteness) / (1 + whiteness)
    shadow = (sky + bright) / 2
    return shadow + (bright - shadow) * sunlit[..., None], np.round((body * 6).clip(0, 1) * 3) / 3 * 0.92


def _stars(sky: Field, width: int) -> tuple[Field, Field]:
    random, shape = np.random.RandomState(9), (len(sky), width)
    fading = (1 - 1.3 * np.arange(len(sky))[:, None] / len(sky)).clip(0)
    return _WHITE, (random.random_sample(shape) < 0.004) * (0.25 + random.random_sample(shape) ** 3).clip(0, 1) * fading


_PATTERNS: dict[str, Callable[[Field, int], tuple[Field, Field]]] = {
    "stars": _stars,
    "clouds": _clouds,
    "mountains": _mountains,
    "hills": _hills,
    "forest": _forest,
}
