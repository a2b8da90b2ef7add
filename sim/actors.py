"""All that a world holds besides cells, as plain data for keyframes, files and the hash."""

from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import asdict, astuple

from sim.ants.ants import Ants
from sim.ants.state import AntsState
from sim.blasts.blasts import Blasts
from sim.blasts.state import BlastsState
from sim.bodies.body import Body, check_bodies, materials_of
from sim.bodies.holds import Holds
from sim.errors import within
from sim.limits import MAX_BODIES
from sim.magnets.state import AllMagnetised
from sim.playtest.state import Playtest
from sim.solids.solids import Solids
from sim.solids.state import SolidsState

if TYPE_CHECKING:
    from sim.world import World


class Actors(Struct, frozen=True, omit_defaults=True):
    """A part that is absent is None. One that holds matter has `named_materials` and `check`, as this does."""

    bodies: Annotated[tuple[Body, ...], Meta(max_length=MAX_BODIES)] = ()
    holds: Holds = ()
    magnetised: AllMagnetised = ()
    blasts: BlastsState | None = None
    ants: AntsState | None = None
    solids: SolidsState | None = None
    playtest: Playtest | None = None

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
        for key, part in self._holders():
            with within(f".{key}"):
                part.check()

    def blocks(self) -> Iterator[bytes]:
        """The packed data in it, which is most of its size."""
        return _packed(self)

    def _holders(self) -> list[tuple[str, Any]]:
        return [(key, part) for key, part in asdict(self).items() if hasattr(part, "check")]


def save(world: "World") -> Actors:
    return Actors(
        bodies=world.bodies.all(),
        holds=tuple(world.holds.values()),
        magnetised=tuple(world.magnetised.values()),
        blasts=world.blasts.save(),
        ants=world.ants.save(),
        solids=world.solids.save(),
        playtest=None if world.playtest == Playtest() else world.playtest,
    )


def restore(world: "World", actors: Actors) -> None:
    """Called once the cells are in place."""
    world.bodies.restore(actors.bodies)
    world.holds = {each.body: each for each in actors.holds}
    world.magnetised = {each.body: each for each in actors.magnetised}
    world.blasts = Blasts(world, actors.blasts)
    world.ants = Ants(world, actors.ants)
    world.solids = Solids(world, actors.solids)
    world.playtest = actors.playtest or Playtest()


def carried(world: "World") -> Counter[str]:
    """How much of each material is out of the grid, in the units of a cell's amount."""
    amounts: Counter[str] = Counter()
    for holder in (world.bodies, world.blasts, world.ants, world.solids):
        amounts.update(holder.carried())
    return amounts


def _packed(value: object) -> Iterator[bytes]:
    if isinstance(value, bytes):
        yield value
    elif isinstance(value, Struct | tuple):
        for part in astuple(value) if isinstance(value, Struct) else value:
            if isinstance(part, bytes | Struct | tuple):
                yield from _packed(part)
