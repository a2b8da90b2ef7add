"""All that a world holds besides cells, as plain data for keyframes, files and the hash."""

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple

from sim.actors.air.state import AirState
from sim.actors.ants.state import AntsState
from sim.actors.blasts.state import BlastsState
from sim.actors.bodies.body import check_bodies, materials_of
from sim.actors.bodies.state import BodiesState
from sim.actors.playtest.state import PlaytestState
from sim.actors.solids.state import SolidsState
from sim.actors.triggers import TriggersState
from sim.base.errors import within


class SavedActors(BodiesState, frozen=True, omit_defaults=True):
    """The bodies' keys stand at the top. Any other actor that has nothing to save is None."""

    blasts: BlastsState | None = None
    ants: AntsState | None = None
    solids: SolidsState | None = None
    playtest: PlaytestState | None = None
    triggers: TriggersState | None = None
    air: AirState | None = None

    @classmethod
    def of(cls, states: Iterable[Any]) -> "SavedActors":
        """It undoes `states`."""
        bodies, *others = states
        return cls(*astuple(bodies), *others)

    def states(self) -> tuple[Any, ...]:
        """Each actor's part, in the order of `World.actors`."""
        bodies = BodiesState(self.bodies, self.holds, self.magnetised, self.joints)
        return bodies, self.blasts, self.ants, self.solids, self.playtest, self.triggers, self.air

    def named_materials(self) -> dict[str, str]:
        """The materials that it names, by their places in it."""
        names = {f".bodies{place}": name for place, name in materials_of(self.bodies).items()}
        for key, part in self._holders():
            names |= {f".{key}{place}": name for place, name in part.named_materials().items()}
        return names

    def check(self) -> None:
        """Refuses what a file's types allow and the rules do not."""
        with within(".bodies"):
            check_bodies(self.bodies)
        for nth, joint in enumerate(self.joints):
            with within(f".joints[{nth}]"):
                joint.check()
        for key, part in self._holders():
            with within(f".{key}"):
                part.check()

    def blocks(self) -> Iterator[bytes]:
        """The packed data in it, which is most of its size."""
        return _packed(self)

    def _holders(self) -> list[tuple[str, BlastsState | AntsState | SolidsState | AirState]]:
        parts = ("blasts", self.blasts), ("ants", self.ants), ("solids", self.solids), ("air", self.air)
        return [(key, part) for key, part in parts if part]


def _packed(value: object) -> Iterator[bytes]:
    if isinstance(value, bytes):
        yield value
    elif isinstance(value, Struct | tuple):
        for part in astuple(value) if isinstance(value, Struct) else value:
            if isinstance(part, bytes | Struct | tuple):
                yield from _packed(part)
