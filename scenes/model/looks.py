"""Reads a look as a file or a program gives it."""

from pathlib import Path

from msgspec.structs import replace

from scenes.io import files
from scenes.picture.scenery.images import pixels_of
from sim.base.errors import InputError, unknown, within
from sim.edits.selection import bit_rows
from sim.model.look import LAYER_NAMES, PRESETS, Decal, Look

PLAIN = "plain"


def embedded(look: Look | str | None, folder: Path) -> Look | None:
    """With its images inside it, which have been found usable. A name is a preset's."""
    if isinstance(look, str) and look not in (*PRESETS, PLAIN):
        raise unknown("look", look, [*PRESETS, PLAIN])
    if not isinstance(look, Look):
        return PRESETS.get(look or PLAIN)
    layers: dict[str, list[Decal]] = {name: [] for name in LAYER_NAMES}
    for name, decals in layers.items():
        for nth, decal in enumerate(getattr(look, name)):
            with within(f".{name}[{nth}]"):
                decals.append(_embedded(decal, name, folder))
    return replace(look, **{name: tuple(decals) for name, decals in layers.items()})


def _embedded(decal: Decal, layer: str, folder: Path) -> Decal:
    if sum(map(bool, (decal.path or decal.data, decal.pattern, decal.points))) != 1:
        raise InputError("a decal has one of `path`, `pattern` and `points`")
    if (decal.pattern or decal.repeat or decal.parallax != 1) and (layer != "backdrop" or decal.points):
        raise InputError("`pattern`, `repeat` and `parallax` are for the backdrop, and not for a stroke")
    if clip := decal.within:
        if not decal.points:
            raise InputError("only a stroke has `within`")
        if clip.bits:
            with within(".within"):
                bit_rows(clip.bits, clip.size)
    if decal.path or decal.data:
        decal = replace(decal, data=decal.data or files.read_bytes(folder / decal.path))
        with within(file=decal.path):
            pixels_of(decal.data, decal.scale)
    return decal
