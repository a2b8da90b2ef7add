"""The state of one world at one tick."""

from collections import Counter, defaultdict
from collections.abc import Callable
from operator import attrgetter
from typing import Any, TypeVar

from sim.actors.actor import Actor
from sim.actors.air.air import Air
from sim.actors.ants.ants import Ants
from sim.actors.blasts.blasts import Blasts
from sim.actors.bodies.bodies import Bodies
from sim.actors.playtest.playtest import Playtest
from sim.actors.saved import SavedActors
from sim.actors.solids.solids import Solids
from sim.actors.triggers import Triggers
from sim.base.garbage import make_room
from sim.base.units import Region
from sim.cells.store import Cells
from sim.cells.thread_pool import SweepThreadPool
from sim.model.settings import Settings
from sim.world.host import CoreHost
from sim.world.scenery import Scenery

T = TypeVar("T")


def _shared(name: str) -> Any:
    """An attribute that lives in the world record, where compiled code sees it too."""
    return property(attrgetter(f"core.fields.{name}"), lambda world, value: setattr(world.core.fields, name, value))


class World:
    """Cells, actors and settings. One thread owns it, and changes it only through `sim.engine`."""

    tick = _shared("tick")
    active = _shared("active")  # cells that changed in the last tick, or may yet by chance
    conducting = _shared("conducting")  # changes of temperature in this tick, which are active but are no movement

    def __init__(self, size: tuple[int, int], settings: Settings, sweep_pool: SweepThreadPool | None = None) -> None:
        make_room(size[0] * size[1])
        self.size = size
        self.settings = settings
        self.cells = Cells(*size, settings.materials.records, settings.edges)
        self.core = CoreHost(self, sweep_pool or SweepThreadPool())
        self.last_change = 0  # the latest tick at which anything moved or was edited
        self.scratch: dict[Any, Any] = {}  # see `cached`
        self.seconds: defaultdict[str, float] = defaultdict(float)  # spent in each stage of the tick, in all
        self.notices: list[str] = []  # limits that the run has met, for the user
        self.scenery = Scenery()
        self.bodies = Bodies(self)
        self.blasts = Blasts(self)
        self.ants = Ants(self)
        self.solids = Solids(self, self.bodies)
        self.playtest = Playtest(self)
        self.triggers = Triggers()
        self.air = Air(self)
        self.actors: tuple[Actor[Any], ...] = (
            self.bodies,
            self.blasts,
            self.ants,
            self.solids,
            self.playtest,
            self.triggers,
            self.air,
        )

    @property
    def window(self) -> Region:
        """The part that sweeps visit, which the scheduler sets."""
        fields = self.core.fields
        return Region(fields.left, fields.top, fields.right - fields.left, fields.bottom - fields.top)

    @window.setter
    def window(self, region: Region) -> None:
        fields = self.core.fields
        fields.left, fields.top, fields.right, fields.bottom = region.box

    @property
    def woken(self) -> int:
        """How many cells have been woken by edits and the like since the cells last moved."""
        return self.core.fields.woken + self.cells.woken

    def saved_actors(self) -> SavedActors:
        return SavedActors.of(actor.save() for actor in self.actors)

    def restore_actors(self, saved: SavedActors) -> None:
        for actor, state in zip(self.actors, saved.states(), strict=True):
            if state is not None:
                actor.restore(state)

    def carried(self) -> Counter[str]:
        """How much of each material is out of the grid, in the units of a cell's amount."""
        return sum((Counter(actor.carried()) for actor in self.actors), Counter())

    def cached(self, make: Callable[["World"], T]) -> T:
        """What `make` gave, until the world is rewound or its settings change. Losing it changes no result."""
        if make not in self.scratch:
            self.scratch[make] = make(self)
        return self.scratch[make]

    def note_movement(self) -> None:
        """Notes that this tick has moved something that is neither a cell nor a rigid body."""
        self.last_change = self.tick + 1

    def notify(self, notice: str) -> None:
        if notice not in self.notices:
            self.notices.append(notice)
