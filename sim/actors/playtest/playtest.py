"""A world's playtest: the character and its grenades."""

import math
from collections.abc import Iterator

from sim.actors.actor import Actor, Host
from sim.actors.playtest.parameters import SIZE
from sim.actors.playtest.state import Player, PlaytestState, cell_of
from sim.base.shifting import placed_in
from sim.base.units import Point, Region
from sim.cells.grid import REPAINT


class Playtest(Actor[PlaytestState]):
    def __init__(self, world: Host) -> None:
        self._world = world
        self.state = PlaytestState()

    @property
    def position(self) -> Point | None:
        """The middle of the character's soles."""
        return (player.x, player.y) if (player := self.state.player) else None

    @property
    def height(self) -> int:
        return self._world.settings.value("playtest", SIZE)

    def box(self, player: Player) -> Region:
        """The cells that it fills."""
        tall, wide = self.height, self.height // 2
        return Region(math.floor(player.x - wide / 2 + 0.5), math.floor(player.y + 0.5) - tall, wide, tall)

    def show(self, state: PlaytestState) -> None:
        """Replaces `state`, and has the picture of the old one and the new one repainted."""
        for region in (*self._drawn(self.state), *self._drawn(state)):
            self._world.cells.touch(region, REPAINT)
        self.state = state

    def save(self) -> PlaytestState | None:
        return None if self.state == PlaytestState() else self.state

    def restore(self, state: PlaytestState) -> None:
        self.state = state

    def shift(self, state: PlaytestState, frame: Region) -> PlaytestState:
        grenades = tuple(placed_in(grenade, frame) for grenade in state.grenades)
        return PlaytestState(state.player and placed_in(state.player, frame), grenades)

    def _drawn(self, state: PlaytestState) -> Iterator[Region]:
        """Regions that hold the picture of each thing, which is somewhat larger than the thing itself."""
        if state.player:
            yield self.box(state.player).grown(self.height)
        yield from (cell_of(grenade.x, grenade.y).grown(self.height + 4) for grenade in state.grenades)
