"""Tools that act on a running world: blast, grab and playtest."""

from collections.abc import Sequence
from functools import partial
from typing import cast

from editor.marks import Line, Mark, Note, Ring
from editor.model.gestures import Gesture
from editor.tools.options import Amount, Command, Option
from editor.tools.tool import Bench, Cell, Tool, centre
from editor.worker.session import Session
from sim.edits import blast
from sim.edits.bodies import MoveBody
from sim.edits.playtest import Input, Spawn
from sim.playtest.state import Direction
from sim.units import Point

_LARGEST_BLAST = 256


class Blast(Tool):
    name = "Blast"
    key = "Z"
    icon = "mdi6.bomb"
    hint = "Click to set off a blast. The ring is the crater that it makes in stone; the wheel changes it."

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self.radius = 16

    def options(self) -> Sequence[Option]:
        return [Amount("Radius", (1, _LARGEST_BLAST), self.radius, partial(setattr, self, "radius"), "cells")]

    def turn(self, steps: int) -> None:
        self.radius = min(max(self.radius + steps * (1 + self.radius // 12), 1), _LARGEST_BLAST)

    def press(self, cell: Cell) -> None:
        self.bench.submit([blast.Blast(at=cell, radius=self.radius)], Gesture.named("Blast"))

    def outlines(self, cell: Cell) -> Sequence[Mark]:
        ring = Ring(centre(cell), self.radius + 0.5, "bad")
        return [ring] if self.bench.playing else [ring, Note(cell, "Goes off when the scene plays")]


class Grab(Tool):
    name = "Grab"
    key = "D"
    icon = "mdi6.hand-back-left"
    hint = "Drag a body. While the scene plays it is pulled, and flies on when you let go."

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self._held: tuple[str, Point, Gesture] | None = None  # with the way from the pointer to its centre

    def press(self, cell: Cell) -> None:
        if body := self.bench.body_at(cell):
            self._held = body.name, (body.x - cell[0], body.y - cell[1]), Gesture.named(f"Move {body.name}")
            if self.bench.playing:
                self.drag(cell)

    def drag(self, cell: Cell) -> None:
        if self._held:
            name, (dx, dy), gesture = self._held
            goal = (cell[0] + dx, cell[1] + dy)
            if self.bench.playing:
                self.bench.worker.send(Session.pour, ([MoveBody(body=name, toward=goal)], gesture))
            else:
                self.bench.submit([MoveBody(body=name, at=goal)], gesture)

    def release(self, cell: Cell) -> None:
        self._held = None
        self.bench.worker.send(Session.pour, None)

    def outlines(self, cell: Cell) -> Sequence[Mark]:
        if self._held:
            held = (body for body in self.bench.bodies if body.name == self._held[0])
            return [Line([centre(cell), (body.x, body.y)], "accent") for body in held]
        return [Line.around(body.bounds)] if (body := self.bench.body_at(cell)) else []


class Playtest(Tool):
    name = "Playtest"
    key = "J"
    icon = "mdi6.gamepad-variant-outline"
    hint = "Click to drop the character in. ← and → walk, ↑ jumps or swims, and a click throws a grenade."
    follows_player = True

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self._keys: set[str] = set()
        self._gesture = Gesture.named("Playtest")

    def options(self) -> Sequence[Option]:
        return [Command("End", self._end, "Takes the character out. Its size, speed and grenades are under Versions.")]

    def press(self, cell: Cell) -> None:
        at = centre(cell)
        if self.bench.player:
            self._steer(throw=at)
        else:
            self._gesture = Gesture.named("Playtest")
            self.bench.submit([Spawn(at=at)], self._gesture)
        self.bench.worker.send(Session.play, True)

    def hold(self, keys: set[str]) -> None:
        if keys != self._keys:
            self._keys = set(keys)
            self._steer()

    def put_down(self) -> None:
        self.hold(set())

    def outlines(self, cell: Cell) -> Sequence[Mark]:
        ring = Ring(centre(cell), 5 / self.bench.zoom, "bad" if self.bench.player else "good")
        return [ring] if self.bench.player else [ring, Note(cell, "Start here")]

    def _steer(self, throw: Point | None = None) -> None:
        if self.bench.player:
            move = cast(Direction, ("right" in self._keys) - ("left" in self._keys))
            self.bench.submit([Input(move=move, jump="up" in self._keys, throw=throw)], self._gesture)

    def _end(self) -> None:
        if self.bench.player:
            self.bench.submit([Spawn(at=None)], self._gesture)
