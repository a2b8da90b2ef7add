"""A world's rigid bodies."""

from itertools import count
from typing import TYPE_CHECKING

from sim.bodies.body import BodiesState, Body
from sim.errors import InputError
from sim.limits import MAX_BODIES

if TYPE_CHECKING:
    from sim.settings import Settings
    from sim.world import World

REBUILD_TICKS = 120


class Bodies:
    def __init__(self, world: "World") -> None:
        self._bodies: list[Body] = []

    def all(self) -> tuple[Body, ...]:
        """Every body as it is now, oldest first."""
        return tuple(self._bodies)

    @property
    def moving(self) -> bool:
        return any(not body.asleep for body in self._bodies)

    @property
    def restorable(self) -> bool:
        """Whether a world restored from `save` would run on exactly as this one will."""
        return True

    def carried(self) -> dict[str, int]:
        """How much of each material has left the grid as debris, in the units of a cell's amount."""
        return {}

    def save(self) -> BodiesState:
        return BodiesState(self.all())

    def restore(self, state: BodiesState) -> None:
        self._bodies = list(state.bodies)

    def add(self, body: Body) -> None:
        if len(self._bodies) >= MAX_BODIES:
            raise InputError(f"a world holds at most {MAX_BODIES:,} bodies")
        self._bodies.append(body)

    def unused_name(self, stem: str) -> str:
        taken = {body.name for body in self._bodies}
        return next(name for nth in count(1) if (name := f"{stem} {nth}") not in taken)

    def notice_terrain(self) -> None:
        """Called after every edit."""

    def notice_settings(self, before: "Settings") -> None:
        """Called when the world's settings have changed."""

    def step(self) -> None:
        """Moves the bodies on by one tick."""
