"""The character and its grenades, as plain data. Speeds are in cells a second."""

import math
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from sim.base.units import Point, Position, Region, Tick

MAX_SPEED = 900
MAX_GRENADES = 999
FULL_HEALTH = 100.0

Speed = Annotated[float, Meta(ge=-MAX_SPEED, le=MAX_SPEED)]
Count = Annotated[int, Meta(ge=0, le=MAX_GRENADES)]
Direction = Literal[-1, 0, 1]


class Player(Struct, frozen=True, omit_defaults=True):
    x: Position  # of the middle of its soles
    y: Position
    vx: Speed = 0.0
    vy: Speed = 0.0
    facing: Literal[-1, 1] = 1
    stance: Literal["standing", "falling", "swimming", "knocked"] = "falling"
    climb: Annotated[float, Meta(ge=0, le=100)] = 0.0  # the cells that it may still rise by walking
    thrown: Count = 0
    move: Direction = 0
    jump: bool = False
    aim: Point | None = None  # where it throws in its next turn
    health: Annotated[float, Meta(ge=0, le=FULL_HEALTH)] = FULL_HEALTH
    start: Point | None = None  # where it comes back
    breathless: Tick = 0  # for how long its head has been under
    dead: Tick = 0  # for how long it has had no health


class Grenade(Struct, frozen=True):
    number: Count  # in the order thrown, from 1
    x: Position
    y: Position
    vx: Speed
    vy: Speed
    fuse: Tick  # ticks left


class PlaytestState(Struct, frozen=True, omit_defaults=True):
    player: Player | None = None
    grenades: Annotated[tuple[Grenade, ...], Meta(max_length=MAX_GRENADES)] = ()


def hurt(player: Player, harm: float) -> Player:
    return replace(player, health=max(player.health - harm, 0.0)) if harm > 0 else player


def limited(speed: float) -> float:
    """A speed that survives a file: within its bounds, and no negative zero."""
    return float(min(max(speed, -MAX_SPEED), MAX_SPEED)) + 0.0


def cell_of(x: float, y: float) -> Region:
    return Region(math.floor(x), math.floor(y), 1, 1)
