"""Tools that act on a running world: blast, grab and playtest."""

from collections.abc import Sequence
from typing import cast

from editor.marks import LineMark, Mark, RingMark, TextMark
from editor.model.gestures import Gesture
from editor.tools.options import ButtonOption, NumberOption, Option, bound
from editor.tools.tool import Cell, Tool, ToolContext, centre
from editor.worker.session import Session
from sim.actors.playtest.state import Direction
from sim.base.units import Point
from sim.edits import blast
from sim.edits.bodies import MoveBody
from sim.edits.playtest import Input, Spawn

_LARGEST_BLAST = 256


class BlastTool(Tool):
    name = "Blast"
    key = "Z"
    icon = "mdi6.bomb"
    hint = "Click to set off a blast. The ring is the crater that it makes in stone; the wheel changes it."
    radius = 16

    def options(self) -> Sequence[Option]:
        return [NumberOption("Radius", (1, _LARGEST_BLAST), *bound(self, "radius"), "cells")]

    def wheel(self, steps: int) -> None:
        self.radius = min(max(self.radius + steps * (1 + self.radius // 12), 1), _LARGEST_BLAST)

    def press(self, cell: Cell) -> None:
        self.context.submit([blast.Blast(at=cell, radius=self.radius)], Gesture.named("Blast"))

    def outlines(self, cell: Cell) -> Sequence[Mark]:
        ring = RingMark(centre(cell), self.radius + 0.5, "bad")
        return [ring] if self.context.playing else [ring, TextMark(cell, "Goes off when the scene plays")]


class GrabTool(Tool):
    name = "Grab"
    key = "D"
    icon = "mdi6.hand-back-left"
    hint = "Drag a body. While the scene plays it is pulled, and flies on when you let go."
    _held: tuple[str, Point, Gesture] | None = None  # with the way from the pointer to its centre

    def press(self, cell: Cell) -> None:
        if body := self.context.body_at(cell):
            self._held = body.name, (body.x - cell[0], body.y - cell[1]), Gesture.named(f"Move {body.name}")
            if self.context.playing:
                self.drag(cell)

    def drag(self, cell: Cell) -> None:
        if self._held:
            name, (dx, dy), gesture = self._held
            goal = (cell[0] + dx, cell[1] + dy)
            if self.context.playing:
                self.context.worker.send(Session.repeat_edits, ([MoveBody(body=name, toward=goal)], gesture))
            else:
                self.context.submit([MoveBody(body=name, at=goal)], gesture)

    def release(self, cell: Cell) -> None:
        self._held = None
        self.context.worker.send(Session.repeat_edits, None)

    def outlines(self, cell: Cell) -> Sequence[Mark]:
        if self._held:
            held = (body for body in self.context.bodies if body.name == self._held[0])
            return [LineMark([centre(cell), (body.x, body.y)], "accent") for body in held]
        return [LineMark.around(body.bounds)] if (body := self.context.body_at(cell)) else []


class PlaytestTool(Tool):
    name = "Playtest"
    key = "J"
    icon = "mdi6.gamepad-variant-outline"
    hint = "Click to drop the character in. ← and → walk, ↑ jumps or swims, and a click throws a grenade."
    follows_player = True

    def __init__(self, context: ToolContext) -> None:
        super().__init__(context)
        self._keys: set[str] = set()
        self._gesture = Gesture.named("Playtest")

    def options(self) -> Sequence[Option]:
        return [
            ButtonOption("End", self._end, "Takes the character out. Its size, speed and grenades are under Versions.")
        ]

    def press(self, cell: Cell) -> None:
        at = centre(cell)
        if self.context.player:
            self._steer(throw=at)
        else:
            self._gesture = Gesture.named("Playtest")
            self.context.submit([Spawn(at=at)], self._gesture)
        self.context.worker.send(Session.play, True)

    def arrows_changed(self, keys: set[str]) -> None:
        if (keys := keys - {"down"}) != self._keys:
            self._keys = keys
            self._steer()

    def deactivate(self) -> None:
        self.arrows_changed(set())

    def outlines(self, cell: Cell) -> Sequence[Mark]:
        ring = RingMark(centre(cell), 5 / self.context.zoom, "bad" if self.context.player else "good")
        return [ring] if self.context.player else [ring, TextMark(cell, "Start here")]

    def _steer(self, throw: Point | None = None) -> None:
        if self.context.player:
            move = cast(Direction, ("right" in self._keys) - ("left" in self._keys))
            self.context.submit([Input(move=move, jump="up" in self._keys, throw=throw)], self._gesture)

    def _end(self) -> None:
        if self.context.player:
            self.context.submit([Spawn(at=None)], self._gesture)
