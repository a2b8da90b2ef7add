"""Puts the two sides of an A/B in one picture, each under a label of what differs."""

import math
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import msgspec
from PIL import Image, ImageDraw, ImageFont

from scenes.model.material_names import split_material_key
from sim.base.units import Region
from sim.model.settings import EDITION_KEY, WORLD_KEYS, Settings
from sim.world.world import World

A_COLOR, B_COLOR = "#f0b040", "#50b0ff"
BACKGROUND = "#101218"

_TEXT_COLOR = "#e4e7ee"
_GUTTER, _NARROWEST = 4, 160
_MOST_LINES = 4
_STACKED_FROM = 2.5  # times as wide as high

_font = cache(ImageFont.load_default)


class Sides(NamedTuple):
    a: World
    b: World
    keys: Sequence[str]  # of the settings that differ


class SidesLayout:
    """Side by side, or one over the other if they are wide. It depends on the number of keys, and not on their text."""

    def __init__(self, size: tuple[int, int], scale: int, keys: int) -> None:
        def aligned(pixels: int) -> int:  # with cells, and with the pairs of pixels that share a colour in MP4
            return -(-pixels // math.lcm(2, scale)) * math.lcm(2, scale)

        width, height = aligned(max(size[0], _NARROWEST)), size[1]
        self._em = min(max(width // 32, 12), 40)
        self._leading = self._em * 4 // 3
        label = aligned(min(max(keys, 1), _MOST_LINES) * self._leading + self._em * 2 // 3)
        stacked = size[0] >= _STACKED_FROM * height
        x, y = (0, label + aligned(height)) if stacked else (width + aligned(_GUTTER), 0)
        self._labels = Region(0, 0, width, label), Region(x, y, width, label)
        self.size = x + width, y + label + height

    def joined(self, sides: Sides, pictures: Sequence[Image.Image]) -> Image.Image:
        whole = Image.new("RGB", self.size, BACKGROUND)
        pen, em = ImageDraw.Draw(whole), self._em
        for name, color, world, picture, label in zip(
            "AB", (A_COLOR, B_COLOR), (sides.a, sides.b), pictures, self._labels, strict=True
        ):
            whole.paste(picture, (label.x, label.bottom))
            lines = described(world.settings, sides.keys)
            if len(lines) > _MOST_LINES:
                lines[_MOST_LINES - 1 :] = [f"and {len(lines) - _MOST_LINES + 1} more"]
            top = label.y + (label.height - self._leading * max(len(lines) - 1, 0)) // 2
            pen.text((label.x + em // 2, top), name, color, _font(em), "lm")
            for nth, line in enumerate(lines):
                text, size = self._fitted(line, label.width - 2 * em)
                pen.text((label.x + em * 7 // 4, top + nth * self._leading), text, _TEXT_COLOR, _font(size), "lm")
        return whole

    def _fitted(self, text: str, room: int) -> tuple[str, int]:
        """Smaller type first, and then the end alone, which holds the value."""
        text, size = " ".join(text.split())[-200:], self._em
        while _font(size).getlength(text) > room:
            text, size = (text, size - 1) if size > 10 else (f"…{text[2:]}", size)
        return text, size


def described(settings: Settings, keys: Sequence[str]) -> list[str]:
    """Each key, with the value that it has on one side."""
    return [f"{key} {_in_words(msgspec.to_builtins(_value(settings, key)))}" for key in keys]


def _value(settings: Settings, key: str) -> object:
    if key in (*WORLD_KEYS, EDITION_KEY):
        return getattr(settings, "edition" if key == EDITION_KEY else key)
    if setting := split_material_key(key):
        name, attribute = setting
        return getattr(settings.materials[name], attribute, None) if name in settings.materials else None
    return {**settings.tuning(*settings.versions), **settings.versions}.get(key)


def _in_words(value: object) -> str:
    if isinstance(value, dict | list | tuple):
        return ", ".join(map(_in_words, value.values() if isinstance(value, dict) else value)) or "default"
    return "none" if value is None else f"{value:g}" if isinstance(value, float) else str(value)
