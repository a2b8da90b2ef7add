"""Edits that place the playtest's character and steer it."""

from msgspec.structs import replace

from sim.actors.playtest.state import Direction, Player, PlaytestState
from sim.base.units import Point
from sim.edits.edit import Edit
from sim.world.world import World


class Spawn(Edit, frozen=True, kw_only=True, tag="player"):
    """Starts a playtest afresh, with the character's soles at a point. With no point, it ends the playtest."""

    at: Point | None

    def apply(self, world: World) -> None:
        player = Player(self.at[0] + 0.0, self.at[1] + 0.0) if self.at else None
        world.playtest.show(PlaytestState(player))


class Input(Edit, frozen=True, kw_only=True, tag="input"):
    """`move` and `jump` are held until the next input. It does nothing if there is no character."""

    move: Direction = 0
    jump: bool = False
    throw: Point | None = None  # a grenade's target

    def apply(self, world: World) -> None:
        playtest = world.playtest.state
        if player := playtest.player:
            aim = (self.throw[0] + 0.0, self.throw[1] + 0.0) if self.throw else player.aim
            world.playtest.state = replace(playtest, player=replace(player, move=self.move, jump=self.jump, aim=aim))
