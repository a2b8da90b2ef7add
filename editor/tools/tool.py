"""What tools have in common."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import ClassVar

from editor.document import Gesture
from editor.session import Session
from editor.worker import Worker
from sim.edits.edit import Edit
from sim.materials import MaterialTable

Cell = tuple[int, int]

MAX_RADIUS = 256


@dataclass
class Bench:
    """The choices that tools share, and their way to the worker."""

    worker: Worker
    materials: MaterialTable = field(default_factory=lambda: MaterialTable.of({}))
    material: str = "sand"
    radius: int = 5  # a brush is twice this and one across
    pending: list[tuple[int, Edit]] = field(default_factory=list)  # edits to preview, with their requests' numbers

    def submit(self, edit: Edit, gesture: Gesture) -> None:
        self.worker.send(Session.edit, edit, gesture)
        self.pending.append((self.worker.sent, edit))

    def confirm(self, answered: int) -> None:
        """Stops previewing the edits that a frame includes."""
        self.pending = [(number, edit) for number, edit in self.pending if number > answered]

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

    def press(self, cell: Cell) -> None:
        """The button goes down."""

    def drag(self, cell: Cell) -> None:
        """The pointer enters another cell with the button down."""

    def release(self, cell: Cell) -> None:
        """The button comes up."""

    def outlines(self, cell: Cell) -> Sequence[Edit]:
        """What would be made with the pointer here."""
        return ()
