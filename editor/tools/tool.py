"""What tools have in common."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import ClassVar

from editor.log import Gesture
from editor.marks import Line, Mark
from editor.session import Session
from editor.tools.options import Amount, Option
from editor.worker import Worker
from sim.bodies.body import Body
from sim.bodies.raster import covered
from sim.edits.edit import Edit
from sim.materials import MaterialTable
from sim.measures import Subject
from sim.units import Region

Cell = tuple[int, int]

MAX_RADIUS = 256


@dataclass
class Bench:
    """The choices that tools share, and their way to the worker."""

    worker: Worker
    picked: Callable[[Subject], None]
    materials: MaterialTable = field(default_factory=lambda: MaterialTable.of({}))
    material: str = "sand"
    radius: int = 5  # a brush is twice this and one across
    size: tuple[int, int] = (1, 1)  # the world's
    bodies: Sequence[Body] = ()
    subject: Subject = field(default_factory=Subject)  # what the Measure tool has picked
    pending: list[tuple[int, Edit]] = field(default_factory=list)  # edits to preview, with their requests' numbers

    def submit(self, edit: Edit, gesture: Gesture) -> None:
        self.worker.send(Session.edit, edit, gesture)
        self.pending.append((self.worker.sent, edit))

    def confirm(self, answered: int) -> None:
        """Stops previewing the edits that a frame includes."""
        self.pending = [(number, edit) for number, edit in self.pending if number > answered]

    def choose_subject(self, subject: Subject) -> None:
        self.subject = subject
        self.picked(subject)

    def solid(self, otherwise: str) -> str:
        """The material for a body: the chosen one, if that is static."""
        usable = self.materials[self.material].kind == "static" or otherwise not in self.materials
        return self.material if usable else otherwise

    def size_option(self) -> Amount:
        def change(cells: float) -> None:
            smaller = cells < 2 * self.radius + 1  # sizes are odd, and a step must reach the next one
            self.radius = (int(cells) - smaller) // 2

        return Amount("Size", (1, 2 * MAX_RADIUS + 1), 2 * self.radius + 1, change, "cells")

    def subject_marks(self) -> list[Mark]:
        regions = [self.subject.region, *(body.bounds for body in self.bodies if body.name == self.subject.body)]
        return [Line.around(region, "cool") for region in regions if region]

    def body_at(self, cell: Cell) -> Body | None:
        spot = Region(*cell, 1, 1)
        near = (body for body in reversed(self.bodies) if not body.bounds.clipped(spot).empty)
        return next((body for body in near if covered(body, spot.grown(1)).any()), None)

    def use_materials(self, materials: MaterialTable) -> None:
        self.materials = materials
        if self.material not in materials:
            self.material = materials.names[min(1, len(materials) - 1)]

    def resize(self, steps: int) -> None:
        for _ in range(abs(steps)):
            change = 1 + self.radius // 8
            self.radius = min(max(self.radius + (change if steps > 0 else -change), 0), MAX_RADIUS)


class Tool:
    name: ClassVar[str]
    key: ClassVar[str]
    icon: ClassVar[str]
    hint: ClassVar[str]

    def __init__(self, bench: Bench) -> None:
        self.bench = bench

    def take_up(self) -> None:
        """It becomes the tool in hand."""

    def put_down(self) -> None:
        self.hover(None)

    def options(self) -> Sequence[Option]:
        return ()

    def hover(self, cell: Cell | None) -> None:
        """The pointer enters another cell, or leaves the view."""

    def turn(self, steps: int) -> None:
        """The wheel turns."""
        self.bench.resize(steps)

    def press(self, cell: Cell) -> None:
        """The button goes down."""

    def drag(self, cell: Cell) -> None:
        """The pointer enters another cell with the button down."""

    def release(self, cell: Cell) -> None:
        """The button comes up."""

    def outlines(self, cell: Cell) -> Sequence[Edit | Mark]:
        """What would be made with the pointer here."""
        return ()


def spanned(first: Cell, second: Cell) -> Region:
    """The rectangle with two cells at opposite corners."""
    (left, right), (top, bottom) = (sorted(pair) for pair in zip(first, second, strict=True))
    return Region(left, top, right + 1 - left, bottom + 1 - top)
