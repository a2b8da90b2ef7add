"""Paints the playtest's character and grenades, as pixel art that scales with the character's size."""

import math
from functools import cache

import numpy as np
from numpy.typing import NDArray

from sim.actors.playtest.state import FULL_HEALTH, Grenade, Player, cell_of
from sim.base.colors import pixel_of
from sim.base.units import Region
from sim.world.world import World

_COLORS = {
    "H": "#f5b81f",  # helmet
    "h": "#ffe27a",
    "L": "#fffbe8",  # its lamp
    "S": "#f7c9a3",  # skin
    "s": "#e8907c",
    "E": "#20222e",  # eye
    "R": "#e0483c",  # shirt
    "B": "#3f74d8",  # dungarees
    "b": "#2b4f9e",
    "K": "#4a3228",  # boots
    "G": "#4f8f3a",  # grenade
    "g": "#a5d878",
    "D": "#27481f",
    "M": "#d5d9e0",
}
_HEAD = "..HhhH.. .HhHHHL. HHHHHHHH .KSSSES. .KSsSES. ..SSSS.."
_STANDING = f"{_HEAD} .RRBBBR. .RBBBBR. .SBBBBS. ..BBBB.. ..b..B.. .KK..KK."
_STRIDING = f"{_HEAD} .RRBBBR. RRBBBBRS S.BBBB.. ..BBBBB. .bb...BK KK....K."
_PASSING = f"{_HEAD} ..RRBB.. ..BRRB.. ..BBSB.. ..BBBB.. ...bB... ...KKK.."
_LEAPING = f"{_HEAD} SRRBBBRS ..BBBB.. ..BBBB.. .bBBBBB. Kb....BK K......."
_SWIMMING = f"{_HEAD} .RRBBRRS SRBBBB.. ..BBBB.. .bBBB... Kb.B.... ..KK...."
_GRENADE = "..MM. .GGGM GgGGD GGGGD .GDD."
_WARNING = _GRENADE.replace("G", "R").replace("g", "L").replace("D", "R")

_STRIDES_A_HEIGHT = 2.5
_WARNS_FROM, _BLINK_TICKS = 48, 6


def paint_playtest(world: World, region: Region, pixels: NDArray[np.uint32]) -> None:
    """Paints what lies in `region`, whose picture is `pixels`."""
    playtest, size = world.playtest.state, world.playtest.height
    if character := playtest.player:
        box, art = world.playtest.box(character), _scaled(_pose(character, size), size)
        left = box.x + (box.width - art.shape[1]) // 2
        _stamp(art[:, :: character.facing], left - region.x, box.y - region.y, pixels)
        if character.health < FULL_HEALTH:
            bar = _health_bar(character.health, size)
            _stamp(bar, box.x + (box.width - size) // 2 - region.x, box.y - 3 - region.y, pixels)
    for grenade in playtest.grenades:
        cell, art = cell_of(grenade.x, grenade.y), _scaled(_look(grenade), max(3, size * 5 // 12))
        _stamp(art, cell.x - art.shape[1] // 2 - region.x, cell.bottom - art.shape[0] - region.y, pixels)


def _pose(character: Player, size: int) -> str:
    if character.stance == "swimming":
        return _SWIMMING
    if character.stance != "standing":
        return _LEAPING
    if not character.vx:
        return _STANDING
    return _STRIDING if character.x * _STRIDES_A_HEIGHT // size % 2 else _PASSING


def _health_bar(health: float, width: int) -> NDArray[np.uint32]:
    left = math.ceil(width * health / FULL_HEALTH)
    return _scaled(("g" if 3 * left > width else "R") * left + "E" * (width - left), 1)


def _look(grenade: Grenade) -> str:
    return _WARNING if grenade.fuse < _WARNS_FROM and grenade.fuse // _BLINK_TICKS % 2 == 0 else _GRENADE


@cache
def _scaled(drawing: str, height: int) -> NDArray[np.uint32]:
    """Packed colours, with 0 where there is nothing."""
    packed = {key: pixel_of(color) for key, color in _COLORS.items()}
    art = np.array([[packed.get(key, 0) for key in row] for row in drawing.split()], np.uint32)
    width = round(art.shape[1] * height / art.shape[0])
    rows, columns = (
        (2 * np.arange(new) + 1) * old // (2 * new) for old, new in zip(art.shape, (height, width), strict=True)
    )
    return art[np.ix_(rows, columns)]


def _stamp(art: NDArray[np.uint32], left: int, top: int, pixels: NDArray[np.uint32]) -> None:
    if not (part := Region(left, top, *art.shape[::-1]).clipped(Region(0, 0, *pixels.shape[::-1]))).empty:
        shown = art[part.moved(-left, -top).slices]
        np.copyto(pixels[part.slices], shown, where=shown > 0)
