"""One world at one tick."""

from collections import defaultdict
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

from sim import catalogue, tick
from sim.ants.ants import Ants
from sim.blasts.blasts import Blasts
from sim.bodies.bodies import Bodies
from sim.bodies.holds import Hold
from sim.cells.crew import Crew
from sim.cells.store import Cells
from sim.magnets.state import Magnetised
from sim.playtest.state import Playtest
from sim.reclaiming import make_room
from sim.rules.turn import AfterEdit
from sim.settings import Settings
from sim.solids.solids import Solids

if TYPE_CHECKING:
    from sim.edits.edit import Edit


T = TypeVar("T")


class World:
    """Cells, bodies and settings. One thread owns it; only `apply` and `step` change it."""

    def __init__(self, size: tuple[int, int], settings: Settings, crew: Crew | None = None) -> None:
        make_room(size[0] * size[1])
        self.size = size
        self.settings = settings
        self.crew = crew or Crew()
        self.cells = Cells(*size, settings.materials, settings.edges)
        self.bodies = Bodies(self)
        self.blasts = Blasts(self)
        self.ants = Ants(self)
        self.holds: dict[str, Hold] = {}  # by the body's name
        self.magnetised: dict[str, Magnetised] = {}
        self.solids = Solids(self)
        self.playtest = Playtest()
        self.tick = 0
        self.active = 0  # cells that changed in the last tick, or may yet by chance
        self.conducting = 0  # changes of temperature in this tick, which count as active but not as movement
        self.last_change = 0  # the latest tick at which anything moved or was edited
        self.window = self.cells.region  # the part that sweeps visit, which the scheduler sets
        self.scratch: dict[Any, Any] = {}  # see `cached`
        self.seconds: defaultdict[str, float] = defaultdict(float)  # spent in each stage of the tick, in all
        self.notices: list[str] = []  # limits that the run has met, for the user

    def step(self) -> None:
        """Runs one tick."""
        tick.run(self)

    def apply(self, edit: "Edit") -> None:
        """Makes an edit now, whatever its tick. One that is refused changes nothing."""
        self._adopt(edit.revise(self.settings))
        edit.apply(self)
        if self.tick:  # at tick 0 the scene is being built, and nothing falls
            AfterEdit(self, "debris").take()
        self.bodies.notice_edit()
        self.last_change = self.tick

    def cached(self, make: Callable[["World"], T]) -> T:
        """What `make` gave, until the world is rewound or its settings change. Losing it changes no result."""
        if make not in self.scratch:
            self.scratch[make] = make(self)
        return self.scratch[make]

    def stir(self) -> None:
        """Notes that this tick has moved something that is neither a cell nor a rigid body."""
        self.last_change = self.tick + 1

    def notify(self, notice: str) -> None:
        if notice not in self.notices:
            self.notices.append(notice)

    def _adopt(self, settings: Settings) -> None:
        before, self.settings = self.settings, settings
        if settings is before:
            return
        if settings.materials is not before.materials:
            self.cells.set_materials(settings.materials, settings.edges)
        if settings.edges != before.edges:
            self.cells.set_edges(settings.edges)
        for family in catalogue.FAMILIES.values():
            if settings.versions[family.name] != before.versions[family.name]:
                for layer in before.version(family.name).layers:
                    if layer not in settings.version(family.name).layers:
                        self.cells.drop(layer)
                if family.kind is not None:
                    self.cells.forget(family.kind)
        self.scratch.clear()
        self.cells.wake(self.cells.region)
        self.bodies.notice_settings(before)
        self.solids.notice_settings(before)
