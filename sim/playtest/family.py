"""The playtest's turn in the tick. It is a family so that its parameters are saved, set and listed like any other."""

from collections.abc import Iterator

from msgspec.structs import replace

from sim.cells.grid import REPAINT
from sim.playtest import grenades, parameters, player
from sim.playtest.state import Playtest
from sim.rules.turn import Turn
from sim.rules.version import Family, Version
from sim.units import Region


def run(turn: Turn) -> None:
    world, before = turn.world, turn.world.playtest
    if before.player or before.grenades:
        ready = _after_throwing(turn, before)
        flying = (grenades.advanced(turn, grenade) for grenade in ready.grenades)
        after = Playtest(ready.player and player.advanced(turn, ready.player), tuple(filter(None, flying)))
        if after != before:
            show(turn, after)
            world.stir()


def show(turn: Turn, playtest: Playtest) -> None:
    """Replaces the world's playtest, and has the picture of the old one and the new one repainted."""
    world = turn.world
    for region in (*_drawn(turn, world.playtest), *_drawn(turn, playtest)):
        world.cells.touch(region, REPAINT)
    world.playtest = playtest


def _after_throwing(turn: Turn, playtest: Playtest) -> Playtest:
    if not (thrower := playtest.player) or not (aim := thrower.aim):
        return playtest
    if thrower.thrown >= turn[parameters.GRENADES]:
        return replace(playtest, player=replace(thrower, aim=None))
    box, number = player.box(turn.world, thrower), thrower.thrown + 1
    grenade = grenades.thrown(turn, number, (box.x + box.width / 2, box.y + box.height / 2), aim)
    thrower = replace(thrower, aim=None, thrown=number, facing=1 if aim[0] >= thrower.x else -1)
    return Playtest(thrower, (*playtest.grenades, grenade))


def _drawn(turn: Turn, playtest: Playtest) -> Iterator[Region]:
    """Regions that hold the picture of each thing, which is somewhat larger than the thing itself."""
    size = turn[parameters.SIZE]
    if playtest.player:
        yield player.box(turn.world, playtest.player).grown(size)
    yield from (grenades.cell_of(grenade.x, grenade.y).grown(size + 4) for grenade in playtest.grenades)


VERSION = Version(
    id="walker",
    badge="default",
    summary="A character who walks slopes, jumps, swims and throws grenades.",
    why="A level is judged by moving through it. The input is logged, so a playtest replays exactly.",
    flaws="The character is not in the grid, so sand and water pass through it.",
    choose_when="You want to know whether a level can be crossed.",
    demo="playtest",
    parameters=parameters.ALL,
    run=run,
)

FAMILY = Family(name="playtest", about="The character who tries a level", versions=(VERSION,))
