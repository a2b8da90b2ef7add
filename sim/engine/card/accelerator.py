"""Runs a timeline's ticks on a graphics card whenever the world allows it."""

from collections.abc import Callable

from sim.engine.card import texels
from sim.engine.card.device import Device, DeviceError, DeviceWorld, Upload
from sim.engine.card.eligibility import obstacle
from sim.jit.clock import now
from sim.world.turn import Turn
from sim.world.world import World

Explain = Callable[[int, str], None]
"""Is told each reason for using the processor once, with the tick at which it first holds."""

_RETRY_TICKS = 60  # fires go out and emitters stop, but finding that out takes a look at every cell


class Accelerator:
    """The cells stay on the card until they are edited. The world's own lag behind them until `read` is called."""

    def __init__(self, device: Device, explain: Explain | None = None) -> None:
        self.device = device
        self.ticks = 0  # that the processor has been spared
        self.seconds = 0.0  # spent on them, with the copying both ways
        self._explain = explain
        self._explained: set[str] = set()
        self._verdict: tuple[int, str | None] | None = None  # a tick, and the obstacle then
        self._loaded: DeviceWorld | None = None
        self._unread = False

    def obstacle(self, world: World) -> str | None:
        """Why the next tick is the processor's, or None."""
        if self._verdict is None or (self._verdict[1] and world.tick >= self._verdict[0] + _RETRY_TICKS):
            self._verdict = world.tick, obstacle(world)
        return self._verdict[1]

    def advance(self, world: World) -> bool:
        """Runs one tick, unless it has to be left to the processor."""
        if reason := self.obstacle(world):
            if self._explain and reason not in self._explained:
                self._explained.add(reason)
                self._explain(world.tick, reason)
            return False
        start = now()
        if world.cells.asleep and not self._unread:
            self._unload()
            world.active = 0
        else:
            try:
                self._loaded = self._loaded or self._load(world)
            except DeviceError as error:
                self._verdict = world.tick, str(error)
                return self.advance(world)
            self._loaded.step(world.tick, _dice(world))
            self._unread = True
        world.tick += 1
        self.ticks += 1
        self.seconds += now() - start
        return True

    def read(self, world: World) -> None:
        """Makes the world just what the processor would have made it."""
        if self._unread and self._loaded:
            start = now()
            world.active = texels.unpack(world.cells.grid, world.tick, self._loaded.read())
            world.last_change = world.tick if world.active else max(world.last_change, self._loaded.last_change())
            world.core.fields.woken = world.cells.woken = 0
            self._unread = False
            self.seconds += now() - start

    def forget(self) -> None:
        """Drops the card's cells, for a world that is edited or replaced."""
        self._unload()
        self._verdict, self._unread = None, False

    def _load(self, world: World) -> DeviceWorld:
        world.scratch.clear()  # some of it has to see every tick
        world.window = world.cells.region
        grid, edges = world.cells.grid, world.settings.edges
        closed = tuple(edge == "closed" for edge in (edges.left, edges.top, edges.right, edges.bottom))
        return self.device.load(Upload(world.size, closed, texels.pack(grid, world.tick), texels.material_table(grid)))

    def _unload(self) -> None:
        if self._loaded:
            self._loaded.release()
            self._loaded = None


def _dice(world: World) -> list[int]:
    """Those of the sweeps that move powder, liquid, light gas and heavy gas. Each fluid's follows one that marks."""
    powder, liquid, gas = (Turn(world, family) for family in ("powder", "liquid", "gas"))
    draws = [turn.dice() for turn in (powder, liquid, liquid, gas, gas, gas, gas)]
    return draws[::2]
