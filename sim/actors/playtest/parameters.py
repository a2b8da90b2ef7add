"""What a scene can choose about the character."""

from sim.actors.playtest.state import MAX_GRENADES
from sim.model.version import Parameter

SIZE = Parameter(name="size", about="The character's height", default=12, minimum=3, maximum=96, unit="cells")
SPEED = Parameter(name="speed", about="How fast it walks", default=45.0, minimum=1, maximum=600, unit="cells/s")
JUMP = Parameter(name="jump", about="How high it jumps", default=20.0, minimum=0, maximum=500, unit="cells")
SLOPE = Parameter(
    name="slope", about="The steepest slope that it walks up", default=60.0, minimum=0, maximum=85, unit="degrees"
)
GRENADES = Parameter(name="grenades", about="How many grenades it has", default=20, minimum=0, maximum=MAX_GRENADES)
GRENADE_RADIUS = Parameter(
    name="grenade_radius", about="A grenade's crater in stone", default=10.0, minimum=1, maximum=128, unit="cells"
)
FUSE = Parameter(name="fuse", about="From a throw to its blast", default=120, minimum=1, maximum=3_600, unit="ticks")

ALL = (SIZE, SPEED, JUMP, SLOPE, GRENADES, GRENADE_RADIUS, FUSE)
