"""A tick of the character, who may throw a grenade, and of the grenades in flight."""

from collections.abc import Callable

from msgspec.structs import replace

from sim.actors.playtest import parameters
from sim.actors.playtest.state import Player, PlaytestState
from sim.model.version import Version
from sim.rules.playtest import grenades, player
from sim.world.turn import Turn


def run(turn: Turn, advanced: Callable[[Turn, Player], Player | None] = player.advanced) -> None:
    world, before = turn.world, turn.world.playtest.state
    if before.player or before.grenades:
        ready = _after_throwing(turn, before)
        flying = (grenades.advanced(turn, grenade) for grenade in ready.grenades)
        after = PlaytestState(ready.player and advanced(turn, ready.player), tuple(filter(None, flying)))
        if after != before:
            world.playtest.show(after)
            world.note_movement()


def _after_throwing(turn: Turn, playtest: PlaytestState) -> PlaytestState:
    if not (thrower := playtest.player) or not (aim := thrower.aim):
        return playtest
    if thrower.thrown >= turn[parameters.GRENADES]:
        return replace(playtest, player=replace(thrower, aim=None))
    box, number = turn.world.playtest.box(thrower), thrower.thrown + 1
    grenade = grenades.thrown(turn, number, (box.x + box.width / 2, box.y + box.height / 2), aim)
    thrower = replace(thrower, aim=None, thrown=number, facing=1 if aim[0] >= thrower.x else -1)
    return PlaytestState(thrower, (*playtest.grenades, grenade))


VERSION = Version(
    id="walker",
    badge="default",
    summary="A character who walks slopes, jumps, swims and throws grenades.",
    why="A level is judged by moving through it. The input is logged, so a playtest replays exactly.",
    flaws=(
        "The character is not in the grid, so sand and water pass through it. Nothing hurts it, and no current moves"
        " it."
    ),
    choose_when="You want to know whether a level can be crossed.",
    demo="playtest",
    parameters=parameters.ALL,
    run=run,
)
