"""The character: a box of cells that moves one cell at a time, and so never passes through anything.

Only the cells that it is about to enter can stop it, so sand that falls into its box does not trap it.
"""

import math

from msgspec.structs import replace

from sim.actors.playtest.parameters import JUMP, SLOPE, SPEED
from sim.actors.playtest.state import Player, limited
from sim.base.units import TICKS_PER_SECOND, Region
from sim.rules.playtest.surroundings import Surroundings, has_left
from sim.world.turn import Turn

_FASTEST_FALL = 480
_STEERING = 0.15  # the share of the way to the speed that it wants, in a tick off the ground
_SWIMMING_PACE = 0.6
_SWIMS_FROM = 0.4  # the share of it that is under liquid
_FLOATS_AT = 0.6
_STRONGEST_PUSH = 10  # how hard it pushes a body in a tick, in cells a second for a mass of its own area


def advanced(turn: Turn, player: Player) -> Player | None:
    """The character a tick later, or None if it has left the world."""
    return None if has_left(turn.world, turn.world.playtest.box(player)) else _Step(turn, player).taken()


class _Step:
    def __init__(self, turn: Turn, player: Player) -> None:
        self.turn, self.player, self.box = turn, player, turn.world.playtest.box(player)
        self.x, self.y, self.vx, self.vy = player.x, player.y, player.vx, player.vy
        self.stance, self.climb = player.stance, player.climb
        self.slope = round(math.tan(math.radians(turn[SLOPE])), 6)  # rounded, to be the same on every platform
        self.highest_step = self.slope + 1  # a straight slope drawn in cells strays by up to one
        across = math.ceil(max(abs(self.vx), turn[SPEED]) / TICKS_PER_SECOND) + 1
        self.around = Surroundings(turn.world, self.box.grown(20 + across * math.ceil(self.highest_step)))

    def taken(self) -> Player:
        self._get_free()
        self._find_stance()
        self._steer()
        self._move_across()
        self._move_down()
        return replace(
            self.player,
            x=self.x,
            y=self.y,
            vx=limited(self.vx),
            vy=limited(self.vy),
            facing=self.player.move or self.player.facing,
            stance=self.stance,
            climb=self.climb,
        )

    def _get_free(self) -> None:
        """It steps out of a wall's face. It climbs out of powder and bodies, and of rock if its head is in it."""
        soles, head = self._row(self.box.bottom - 1), self._row(self.box.y)
        rock = self.around.walls(head)[0]
        side = int(rock[0]) - int(rock[-1])
        way_up = (self.box.y > 0 and rock.any()) or not self.around.walls(head.moved(0, -1)).any()
        if side and not self.around.blocked(self._column(side)):
            self._shift(side, 0)
        elif way_up and self.vy <= 0 and self.around.blocked(soles):
            self._shift(0, -1)

    def _find_stance(self) -> None:
        if self.around.wetness(self.box) >= _SWIMS_FROM:
            self.stance = "swimming"
        elif self.vy >= 0 and self._supported():
            if self.stance != "standing":
                self.climb = self.highest_step
            self.stance = "standing"
        elif self.stance != "knocked":
            self.stance = "falling"

    def _steer(self) -> None:
        gravity, wanted = self.turn.gravity, self.player.move * self.turn[SPEED]
        leap = -math.sqrt(2 * gravity * self.turn[JUMP])
        if self.stance == "standing":
            self.vx, self.vy, self.y = wanted, 0.0, float(self.box.bottom)
            if self.player.jump and leap:
                self.vy, self.stance = limited(leap + gravity / TICKS_PER_SECOND / 2), "falling"
        elif self.stance == "swimming":
            self._swim(wanted, leap)
        else:
            self.vx = self.vx if self.stance == "knocked" else _eased(self.vx, wanted)
            self.vy = min(self.vy + gravity / TICKS_PER_SECOND, _FASTEST_FALL)

    def _swim(self, wanted: float, leap: float) -> None:
        """It floats up until its head is out. A jump is a stroke upward, or from the surface a leap."""
        depth, pace = self.around.wetness(self.box) - _FLOATS_AT, self.turn[SPEED] * _SWIMMING_PACE
        level = abs(depth) * self.box.height < 1 or not self.turn.gravity or (depth < 0 and self._supported())
        self.vx = _eased(self.vx, wanted * _SWIMMING_PACE)
        self.climb = self.highest_step
        if self.player.jump and depth < 0.2:
            self.vy = limited(leap)
        else:
            self.vy = _eased(self.vy, -2 * pace if self.player.jump else 0 if level else -2 * pace * depth)

    def _move_across(self) -> None:
        target, side = self.x + self.vx / TICKS_PER_SECOND, 1 if self.vx > 0 else -1
        for _ in range(abs(self.turn.world.playtest.box(replace(self.player, x=target)).x - self.box.x)):
            if not self._stride(side):
                self._push_bodies(side)
                self.vx = 0.0
                return
        self.x = target

    def _stride(self, side: int) -> bool:
        """Moves one column, up or down a slope if it is on one."""
        climb = min(self.climb + self.slope, self.highest_step) if self.stance in ("standing", "swimming") else 0
        for rise in range(math.floor(climb) + 1):
            if rise and self.around.blocked(self._row(self.box.y - rise)):
                break
            if not self.around.blocked(self._column(side).moved(0, -rise)):
                self._shift(side, -rise)
                if self.stance == "standing":
                    self.climb = climb - rise
                    self._keep_to_the_ground()
                return True
        return False

    def _keep_to_the_ground(self) -> None:
        for drop in range(math.floor(self.highest_step) + 1):
            if self.around.blocked(self._row(self.box.bottom + drop)):
                self._shift(0, drop)
                return

    def _push_bodies(self, side: int) -> None:
        world, ahead = self.turn.world, self._column(side)
        for body in world.bodies.near(ahead):
            lag = (self.vx - body.vx) * side * body.mass(world.settings.materials)
            if lag > 0:
                world.bodies.push(body.name, (side * min(lag, _STRONGEST_PUSH * ahead.height * self.box.width), 0))

    def _move_down(self) -> None:
        target, side = self.y + self.vy / TICKS_PER_SECOND, 1 if self.vy > 0 else -1
        for _ in range(abs(math.floor(target + 0.5) - self.box.bottom)):
            if self.around.blocked(self._row(self.box.bottom if side > 0 else self.box.y - 1)):
                self.y, self.vy = float(self.box.bottom), 0.0
                return
            self._shift(0, side)
        self.y = target

    def _supported(self) -> bool:
        return self.around.blocked(self._row(self.box.bottom))

    def _shift(self, dx: int, dy: int) -> None:
        self.x, self.y, self.box = self.x + dx, self.y + dy, self.box.moved(dx, dy)

    def _row(self, y: int) -> Region:
        return Region(self.box.x, y, self.box.width, 1)

    def _column(self, side: int) -> Region:
        """The cells just beside it."""
        return Region(self.box.right if side > 0 else self.box.x - 1, self.box.y, 1, self.box.height)


def _eased(speed: float, wanted: float) -> float:
    """Part of the way to a speed, and all of the way from close by, so that it comes to rest."""
    return wanted if abs(wanted - speed) < 0.5 else speed + (wanted - speed) * _STEERING
