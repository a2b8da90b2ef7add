"""Visits only a rectangle, as a game with a large world does round its camera. Everything outside is frozen."""

from sim.base.limits import MAX_SIDE
from sim.model.version import Parameter, Version
from sim.world.record import WorldRecord, value
from sim.world.stage import stage

X = Parameter(name="x", about="The window's left edge", default=0, minimum=-MAX_SIDE, maximum=MAX_SIDE, unit="cells")
Y = Parameter(name="y", about="The window's top edge", default=0, minimum=-MAX_SIDE, maximum=MAX_SIDE, unit="cells")
WIDTH = Parameter(name="width", about="The window's width", default=640, minimum=1, maximum=MAX_SIDE, unit="cells")
HEIGHT = Parameter(name="height", about="The window's height", default=360, minimum=1, maximum=MAX_SIDE, unit="cells")


@stage
def run(world: WorldRecord) -> None:
    x, y = int(value(world, X)), int(value(world, Y))
    world.left, world.top = max(x, 0), max(y, 0)
    world.right = max(min(x + int(value(world, WIDTH)), world.width), world.left)
    world.bottom = max(min(y + int(value(world, HEIGHT)), world.height), world.top)


VERSION = Version(
    id="window",
    badge="selectable",
    summary="Visits only a window that follows the camera.",
    why="It puts a ceiling on the cost of a tick, however large and busy the world is.",
    flaws="Liquid piles up at the window's edge, and falls when the window moves.",
    choose_when="You want to see what a player sees in a game that simulates only what is near.",
    demo="window-plug",
    parameters=(X, Y, WIDTH, HEIGHT),
    run=run,
)
