"""A piece that is cut loose becomes a body of the same shape, colours and mass, and never changes again."""

from sim.model.version import Version
from sim.rules.debris import embedded
from sim.rules.debris.falling import CRUMB, drop_islands

VERSION = Version(
    id="rigid",
    badge="selectable",
    summary="A piece that is cut loose becomes a rigid body, and crumbs become powder.",
    why="It is what a game gets by handing the outline of a piece to a physics engine.",
    flaws="Once it has fallen, a piece cannot be carved or burnt. A thread of one cell holds up any overhang.",
    choose_when="Fallen pieces should last, as platforms or as missiles.",
    demo="bridge",
    parameters=(CRUMB,),
    run=drop_islands,
    embedded=embedded.FALLING,
)
