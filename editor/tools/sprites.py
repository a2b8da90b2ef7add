"""The tool that drags pictures over the world, to try pixel-exact collision, and to carve, deposit or drop."""

import math
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

import resources
from editor.marks import ImageMark, LineMark, Mark, SpriteMark, TextMark
from editor.model.gestures import Gesture
from editor.tools.options import BoolOption, ButtonOption, NumberOption, Option
from editor.tools.tool import Cell, Tool, ToolContext
from editor.worker.session import Session
from scenes.io import files, image_files
from sim.actors.bodies.sprite import Sprite
from sim.base.colors import rgb_of
from sim.base.errors import InputError, within
from sim.base.limits import MAX_BODY_SIDE
from sim.base.units import Region
from sim.cells.masks import with_sides
from sim.cells.sprites import Overlap, PlacedSprite
from sim.edits.bodies import AddBody
from sim.edits.masks import Stencil
from sim.measures.queries import terrain_overlap
from sim.world.world import World

STATES: dict[Overlap, tuple[str, str]] = {
    "clear": ("clear", "#6fd08c"),
    "boxes": ("boxes touching", "#f2c94c"),
    "pixels": ("pixels touching", "#f5564f"),
}

_DEGREES_A_NOTCH = 15
_LARGEST_OUTLINED = 512


class SpriteItem(NamedTuple):
    rgba: NDArray[np.uint8]
    sprite: PlacedSprite


class SpriteTool(Tool):
    name = "Sprite"
    key = "S"
    icon = "mdi6.space-invaders"
    hint = "Drag a sprite about; the wheel turns it. Drop a PNG on the window to add another."

    def __init__(self, context: ToolContext) -> None:
        super().__init__(context)
        self.pieces: list[SpriteItem] = []  # the last is the selected one
        self._files: tuple[Path, ...] = ()
        self._grip: tuple[float, float] | None = None

    def add(self, path: Path, at: Cell) -> None:
        data = files.read_bytes(path)
        with within(file=str(path)):
            self._add(data, at)
        self._files += (path,)
        self._update_marks()

    def activate(self) -> None:
        if not self.pieces:
            self._add(resources.read("sprite.png"), (self.context.size[0] // 2, self.context.size[1] // 3))
        self._update_marks()

    def deactivate(self) -> None:
        self.context.worker.send(Session.set_mark_source, None)

    def press(self, cell: Cell) -> None:
        under = [
            nth for nth, piece in enumerate(self.pieces) if not piece.sprite.box.clipped(Region(*cell, 1, 1)).empty
        ]
        if under:
            self.pieces.append(self.pieces.pop(under[-1]))
        x, y = self.pieces[-1].sprite.pose.at
        self._grip = (x - cell[0], y - cell[1]) if under else (x % 1, y % 1)
        self.drag(cell)

    def drag(self, cell: Cell) -> None:
        if self._grip:
            self._place(at=(cell[0] + self._grip[0], cell[1] + self._grip[1]))

    def wheel(self, steps: int) -> None:
        self._turn_to(math.degrees(self.pieces[-1].sprite.pose.angle) + steps * _DEGREES_A_NOTCH)

    def options(self) -> Sequence[Option]:
        pose, side = self.pieces[-1].sprite.pose, max(self.pieces[-1].rgba.shape)
        largest = min(16.0, MAX_BODY_SIDE / side)
        return [
            NumberOption("Angle", (-360, 360), round(math.degrees(pose.angle)), self._turn_to, "°"),
            NumberOption("Scale", (0.25, largest), pose.scale, lambda scale: self._place(scale=scale), "×"),
            BoolOption("Flip ↔", pose.flip_x, lambda on: self._place(flip_x=on)),
            BoolOption("Flip ↕", pose.flip_y, lambda on: self._place(flip_y=on)),
            ButtonOption("Carve", partial(self._stamp, "air"), "Cuts its shape out of the world."),
            ButtonOption(
                "Deposit", lambda: self._stamp(self.context.material), "Paints its shape in the chosen material."
            ),
            ButtonOption("Drop", self._drop, "Makes a rigid body of it, in the chosen solid or else in wood."),
            ButtonOption("Remove", self._remove),
        ]

    def _add(self, data: bytes, at: Cell) -> None:
        rgba = np.ascontiguousarray(image_files.decode(data))
        if max(rgba.shape) > MAX_BODY_SIDE or not (shape := rgba[..., 3] >= 128).any():
            raise InputError(f"a sprite has some opaque pixels, and is at most {MAX_BODY_SIDE:,} a side")
        self.pieces.append(SpriteItem(rgba, PlacedSprite.of(shape)))
        self._place(at=(at[0] + shape.shape[1] % 2 / 2, at[1] + shape.shape[0] % 2 / 2))

    def _remove(self) -> None:
        self.pieces.pop()
        self.activate()

    def _turn_to(self, degrees: float) -> None:
        self._place(angle=math.radians(round(degrees) % 360))

    def _place(self, **changes: Any) -> None:
        self.pieces[-1] = self.pieces[-1]._replace(sprite=self.pieces[-1].sprite.placed(**changes))
        self._update_marks()

    def _update_marks(self) -> None:
        images = self._files  # noted each time, because the pieces outlast a change of scene
        self.context.worker.send(lambda session: session.document.note_images(*images))
        self.context.worker.send(Session.set_mark_source, partial(overlap_marks, tuple(self.pieces)))

    def _stamp(self, material: str) -> None:
        edit = Stencil.of(self.pieces[-1].sprite, Region(0, 0, *self.context.size), material)
        self.context.submit([edit], Gesture.named("Carve a sprite" if material == "air" else f"Deposit {material}"))

    def _drop(self) -> None:
        (rgba, placed), pose = self.pieces[-1], self.pieces[-1].sprite.pose
        rgba = rgba[:: -1 if pose.flip_y else 1, :: -1 if pose.flip_x else 1]
        rows, columns = (
            ((np.arange(max(round(side * pose.scale), 1)) + 0.5) / pose.scale).astype(int) for side in rgba.shape[:2]
        )
        rgba = rgba.take(rows, axis=0, mode="clip").take(columns, axis=1, mode="clip")
        if (rgba[..., 3] >= 128).any() and (covered := np.argwhere(placed.covers(placed.box))).size:
            y, x = (covered.mean(axis=0) + 0.5).tolist()
            sprite = Sprite.of_pixels(rgba, self.context.solid("wood"), self.context.materials)
            at = placed.box.x + x, placed.box.y + y
            body = AddBody(shape="sprite", sprite=sprite, material=sprite.chief_material, at=at, angle=pose.angle)
            self.context.submit([body], Gesture.named("Drop a sprite"))


def overlap_marks(pieces: Sequence[SpriteItem], world: World) -> list[Mark]:
    """Each sprite, outlined by the closest that it comes to the terrain or to another."""
    marks: list[Mark] = []
    for rgba, sprite in pieces:
        overlaps = [
            terrain_overlap(world, sprite),
            *(sprite.overlap(other) for _, other in pieces if other is not sprite),
        ]
        text, color = STATES[max(overlaps, key=list(STATES).index)]
        marks += [
            SpriteMark(rgba, sprite.pose),
            LineMark.around(sprite.box, color),
            TextMark((sprite.box.right, sprite.box.y), text),
        ]
        if max(sprite.box[2:]) <= _LARGEST_OUTLINED:
            marks.append(_outline(sprite, color))
    return marks


def _outline(sprite: PlacedSprite, color: str) -> ImageMark:
    """The cells just outside those that it covers."""
    covered = sprite.covers(region := sprite.box.grown(1))
    beside = with_sides(covered) & ~covered
    return ImageMark(region, beside[..., None].astype(np.uint8) * np.array([*rgb_of(color), 255], np.uint8))
