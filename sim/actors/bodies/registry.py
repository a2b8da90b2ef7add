"""Every body of a world, by name, and which of them sleep. Whatever it answers depends only on the bodies."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from sim.actors.bodies import broad_phase
from sim.actors.bodies.body import Body
from sim.actors.bodies.broad_phase import Boxes
from sim.actors.bodies.naming import Names


class BodyRegistry:
    def __init__(self, bodies: Iterable[Body] = ()) -> None:
        self.bodies: dict[str, Body] = {}  # oldest first
        self.awake_count = 0
        self.names = Names()
        self._all: tuple[Body, ...] | None = None
        self._sleepers: tuple[list[Body], Boxes] | None = None
        for body in bodies:
            self.put(body)

    def all(self) -> tuple[Body, ...]:
        if self._all is None:
            self._all = tuple(self.bodies.values())
        return self._all

    def awake(self) -> list[Body]:
        return [body for body in self.bodies.values() if not body.asleep]

    def put(self, body: Body) -> None:
        """Adds a body, or replaces the one of its name."""
        if old := self.bodies.get(body.name):
            self._count(old, -1)
        else:
            self.names.take(body.name)
        self._count(body, 1)
        self.bodies[body.name] = body

    def remove(self, name: str) -> None:
        self._count(self.bodies.pop(name), -1)
        self.names.free(name)

    def reorder(self, names: Iterable[str]) -> None:
        self.bodies = {name: self.bodies[name] for name in names}
        self._all = self._sleepers = None

    def put_to_sleep(self, body: Body, support: Sequence[float] | None) -> None:
        self.put(replace(body, asleep=True, support=support and tuple(support)))

    def sleepers(self) -> tuple[list[Body], Boxes]:
        if self._sleepers is None:
            asleep = [body for body in self.bodies.values() if body.asleep]
            self._sleepers = asleep, broad_phase.boxes_of(asleep)
        return self._sleepers

    def wake(self, bodies: Iterable[Body]) -> None:
        for body in bodies:
            self.put(replace(body, asleep=False, support=None))

    def wake_near(self, boxes: Boxes) -> None:
        """Wakes the sleepers that touch any of the boxes, and the piles that they are part of."""
        asleep, theirs = self.sleepers()
        self.wake(asleep[nth] for nth in broad_phase.reached(boxes, theirs))

    def _count(self, body: Body, change: int) -> None:
        self._all = None
        if body.asleep:
            self._sleepers = None
        else:
            self.awake_count += change
