"""A tick of any version in which fire works from temperature."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from sim.cells.grid import FIRE
from sim.cells.layers import TEMPERATURE
from sim.cells.presence import present
from sim.rules.fire import bodies, explosives
from sim.rules.fire.burning import burn
from sim.rules.fire.laws import BURN, LIT, Law, fuels_of
from sim.rules.heat.bodies import is_exposed
from sim.rules.heat.survey import Survey
from sim.rules.heat.table import UNBOUNDED, table_of
from sim.rules.heat.units import coded
from sim.rules.turn import Turn
from sim.rules.version import Parameter

if TYPE_CHECKING:
    from sim.settings import Settings
    from sim.world import World

SPREAD = Parameter(
    name="spread", about="How fast flames heat the fuel beside them.", default=1.0, minimum=0, maximum=10
)
JITTER = Parameter(
    name="jitter",
    about="How far a cell's ignition point may lie from its material's, as a share of it.",
    default=0.12,
    minimum=0,
    maximum=0.3,
)

_CRUMBLE_EVERY = 4  # ticks. Each cut of the terrain means a search for what it has set loose


@dataclass(frozen=True)
class Combustion:
    """The `run` of such a version. Unlike other passes it has work where there is no flame, since hot fuel lights."""

    floor: Parameter | None = None  # the temperature that burning matter never drops under

    def __call__(self, turn: Turn) -> None:
        world, cells = turn.world, turn.world.cells
        survey, carriers = world.scratch.get(Survey), bodies.flammable(world)
        if cells.asleep and not carriers and not (survey and survey.simmers):
            return
        kindling = turn.scratch(_Kindling)
        fresh = kindling.fresh.of(cells.grid)
        if fresh.size or TEMPERATURE in cells.slots or any(body.warmth for body in carriers):
            survey = turn.scratch(Survey)
            scope = survey.scope()
            due = survey.cells(scope, survey.tiles(scope, fresh), kindling.bounds, BURN, LIT)
            carriers = [body for body in carriers if is_exposed(world, body)]
            if len(due) or carriers:
                floor = coded(turn[self.floor]) if self.floor else 0
                law = Law(kindling.fuels, floor, turn[SPREAD], turn[JITTER], turn.dice(), turn.slot(BURN))
                if len(due) and burn(cells.grid, scope, law, due, turn.gravity > 0, world.tick % _CRUMBLE_EVERY == 0):
                    explosives.set_off(world, scope, law, due)
                for body in carriers:
                    bodies.burn(world, scope, law, body)


def works_from_temperature(settings: "Settings") -> bool:
    return isinstance(settings.version("fire").run, Combustion)


class _Kindling:
    """Which cells need a visit: flames, and fuel that is hot enough for the most eager of its cells to light."""

    def __init__(self, world: "World") -> None:
        self.fuels = fuels_of(world)
        jitter = world.settings.value("fire", JITTER)
        flames = world.settings.materials.records["kind"][: len(self.fuels)] == FIRE
        hottest = np.where(self.fuels["catching"] > 0, self.fuels["ignites"] * (1 - jitter) - 1, UNBOUNDED) * ~flames
        self.bounds: NDArray[np.int64] = np.stack([np.zeros(len(flames)), hottest], axis=1).astype(np.int64)
        self.fresh = present(table_of(world)["fresh"] > hottest)
