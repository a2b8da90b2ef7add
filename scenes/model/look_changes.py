"""Makes one look of another: under another preset, with an image placed, or with its strokes joined."""

import math
from collections.abc import Iterable
from itertools import groupby
from pathlib import Path

from msgspec.structs import replace

from scenes.io import files, image_files
from scenes.model.looks import PLAIN
from scenes.picture.scenery.images import MOST_PIXELS, pixels_of
from sim.base.errors import within
from sim.model.look import LAYER_NAMES, PRESETS, Decal, LayerName, Look

Item = tuple[Decal, ...]
"""What a user moves or removes as one: an image, a pattern, or a run of strokes."""

_LEAST_SCALE, _MOST_SCALE = 1 / 16, 16.0


def under_preset(look: Look, preset: Look) -> Look:
    """The preset's sky, patterns and light, behind the look's own images and strokes."""
    layers = {name: (*getattr(preset, name), *_own(look, name)) for name in LAYER_NAMES}
    return replace(preset, hidden=look.hidden, **layers)


def preset_of(look: Look | None) -> str | None:
    """The name of the preset that a look still follows."""
    if look is None:
        return PLAIN
    return next((name for name, preset in PRESETS.items() if under_preset(look, preset) == look), None)


def has_own_decals(look: Look) -> bool:
    return any(_own(look, name) for name in LAYER_NAMES)


def with_layer(look: Look, layer: LayerName, decals: Iterable[Decal]) -> Look:
    return replace(look, **{str(layer): _as_drawn(decals, layer)})


def with_shown(look: Look, layer: LayerName, shown: bool) -> Look:
    hidden = {*look.hidden} - {layer} if shown else {*look.hidden, layer}
    return replace(look, hidden=tuple(name for name in LAYER_NAMES if name in hidden))


def items_of(look: Look, layer: LayerName) -> list[Item]:
    items: list[Item] = []
    for painted, run in groupby(_as_drawn(getattr(look, layer), layer), _is_stroke):
        members = tuple(run)
        items += [members] if painted else [(decal,) for decal in members]
    return items


def joined(strokes: Iterable[Decal]) -> list[Decal]:
    """The same painting, where each stroke that carries on from the last is a part of it."""
    runs: list[list[Decal]] = []
    for stroke in strokes:
        last = runs[-1][-1] if runs else None
        if last and last.points[-1] == stroke.points[0] and replace(last, points=stroke.points) == stroke:
            runs[-1].append(stroke)
        else:
            runs.append([stroke])
    return [
        replace(first, points=(*first.points, *(point for each in rest for point in each.points[1:])))
        for first, *rest in runs
    ]


def placed_image(path: Path, layer: LayerName, size: tuple[int, int]) -> Decal:
    """An image file in the middle of a world. A backdrop covers it, and any other only shrinks to fit.

    A backdrop that is too small to cover the world stands on its floor, and repeats.
    """
    data = files.read_bytes(path)
    with within(file=str(path)):
        width, height = image_files.load(data).size
        across, down = size[0] / width, size[1] / height
        wanted = max(across, down) if layer == "backdrop" else min(across, down, 1.0)
        if wanted**2 * width * height > MOST_PIXELS:
            wanted = 0.99 * math.sqrt(MOST_PIXELS / (width * height))
        scale = min(max(wanted, _LEAST_SCALE), _MOST_SCALE)
        rows, columns = pixels_of(data, scale).shape
    spare_x, spare_y = size[0] - columns, size[1] - rows
    at = spare_x // 2, spare_y if layer == "backdrop" and spare_y > 0 else spare_y // 2
    return Decal(path=path.name, data=data, at=at, scale=scale, repeat=layer == "backdrop" and spare_x > 0)


def _as_drawn(decals: Iterable[Decal], layer: LayerName) -> tuple[Decal, ...]:
    """The backdrop's painting is drawn in front of its images and patterns, wherever it is listed."""
    return tuple(sorted(decals, key=_is_stroke) if layer == "backdrop" else decals)


def _is_stroke(decal: Decal) -> bool:
    return bool(decal.points)


def _own(look: Look, layer: LayerName) -> list[Decal]:
    return [decal for decal in getattr(look, layer) if not decal.pattern]
