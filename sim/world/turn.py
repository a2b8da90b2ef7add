"""What a pass is given: `def run(turn: Turn)`."""

from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from sim.base.hashing import salt_of, scrambled
from sim.cells.grid import Grid
from sim.cells.layers import Layer
from sim.cells.sweep import BOTTOM_UP, Sweep
from sim.model.version import Parameter
from sim.world.record import WorldRecord
from sim.world.world import World

T = TypeVar("T")

_CELLS_WORTH_A_THREAD = 6_000


class Turn:
    """One family's share of one tick."""

    __slots__ = ("_salt", "draws", "family", "kind", "seconds", "world")

    def __init__(self, world: World, family: str, kind: int | None = None) -> None:
        self.world, self.family, self.kind, self.draws = world, family, kind, 0
        self.seconds = 0.0  # that it took the last time
        self._salt = salt_of(family)

    def __getitem__(self, parameter: Parameter) -> Any:
        return self.world.settings.value(self.family, parameter)

    @property
    def grid(self) -> Grid:
        return self.world.cells.grid

    @property
    def gravity(self) -> float:
        """In cells a second squared."""
        return self.world.settings.gravity

    def slot(self, layer: Layer) -> int:
        return self.world.cells.slot(layer)

    def scratch(self, make: Callable[[World], T]) -> T:
        """Working memory that lasts until the world is rewound or its settings change. Losing it changes no result."""
        return self.world.cached(make)

    def dice(self) -> int:
        """A hash of seed, tick and family, and of how many this turn has drawn before."""
        self.draws += 1
        return scrambled(scrambled(self.world.settings.seed ^ self._salt) ^ self.world.tick << 16 ^ self.draws)

    def chances(self, count: int) -> NDArray[np.float64]:
        """Random numbers from 0 to 1, for a rule that works on arrays."""
        return (np.random.PCG64(abs(self.dice())).random_raw(count) >> 40) / (1 << 24)

    def sweep(
        self, kernel: Callable[..., None], *args: Any, direction: int = BOTTOM_UP, kind: int | None = None
    ) -> None:
        """Calls `kernel(grid, sweep, *args)` on as many threads as are worth waking.

        Its spans hold the family's kind of cell, unless another is given.
        """
        world, dice = self.world, self.dice()
        kind = self.kind if kind is None else kind
        if kind is not None and not world.cells.asleep and world.cells.may_hold(kind):
            sweep = Sweep(np.zeros(3, np.int64), True, dice, kind, direction, *world.window.box)
            world.core.pool.run(kernel, world.cells.grid, sweep, args, self._helpers())

    def record(self) -> WorldRecord:
        """The world record, for a kernel that is to have this turn's parameters and chance."""
        return self.world.core.record(self._salt, self.draws)

    def run(self, kernel: Callable[..., T], *args: Any) -> T:
        """Calls `kernel(record, *args)`: an entry of the core that also takes an actor's arrays."""
        result = kernel(self.record(), *args)
        self.draws = self.world.core.fields.draws
        return result

    def call(self, entry: Callable[[WorldRecord], None]) -> None:
        """Runs a stage of the compiled core."""
        world = self.world
        try:
            if self.seconds < world.core.pool.least_shared:
                entry(world.core.record(self._salt, self.draws))
            else:
                world.core.pool.run_entry(entry, self.record(), self._helpers())
        except MemoryError as error:
            raise world.core.failure or error from None

    def _helpers(self) -> int:
        return (self.world.active + self.world.woken) // _CELLS_WORTH_A_THREAD


class AfterEdit(Turn):
    """An extra turn, in which a family answers an edit at once. No time passes in it."""

    def take(self) -> None:
        self.world.settings.version(self.family).run(self)
