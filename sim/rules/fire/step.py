"""A tick of any version in which fire works from temperature."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sim.cells.grid import FIRE
from sim.cells.layers import TEMPERATURE
from sim.cells.presence import present
from sim.model.version import Parameter
from sim.physics.burning import BURN, LIT
from sim.physics.heat.bodies import is_exposed
from sim.physics.heat.hot_tiles import HotTiles
from sim.physics.heat.table import UNBOUNDED, table_of
from sim.physics.heat.units import coded
from sim.rules.fire import bodies, explosives
from sim.rules.fire.burning import burn
from sim.rules.fire.combustion import BurnRules, fuels_of
from sim.world.turn import Turn
from sim.world.world import World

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
        hot, carriers = world.scratch.get(HotTiles), bodies.flammable(world)
        if cells.asleep and not carriers and not (hot and hot.counting):
            return
        ignition = turn.scratch(_IgnitionBounds)
        fresh = ignition.fresh.of(cells.grid)
        if fresh.size or TEMPERATURE in cells.slots or any(body.warmth for body in carriers):
            hot = turn.scratch(HotTiles)
            scope = hot.scope()
            due = hot.cells(scope, hot.tiles(scope, fresh), ignition.bounds, BURN, LIT)
            carriers = [body for body in carriers if is_exposed(world, body)]
            if len(due) or carriers:
                floor = coded(turn[self.floor]) if self.floor else 0
                rules = BurnRules(ignition.fuels, floor, turn[SPREAD], turn[JITTER], turn.dice(), turn.slot(BURN))
                if len(due) and burn(cells.grid, scope, rules, due, turn.gravity > 0, world.tick % _CRUMBLE_EVERY == 0):
                    explosives.set_off(world, scope, rules, due)
                for body in carriers:
                    bodies.burn(world, scope, rules, body)


class _IgnitionBounds:
    """Which cells need a visit: flames, and fuel that is hot enough for the most eager of its cells to light."""

    def __init__(self, world: World) -> None:
        self.fuels = fuels_of(world)
        jitter = world.settings.value("fire", JITTER)
        flames = world.settings.materials.records["kind"][: len(self.fuels)] == FIRE
        hottest = np.where(self.fuels["catching"] > 0, self.fuels["ignites"] * (1 - jitter) - 1, UNBOUNDED) * ~flames
        self.bounds: NDArray[np.int64] = np.stack([np.zeros(len(flames)), hottest], axis=1).astype(np.int64)
        self.fresh = present(table_of(world)["fresh"] > hottest)
