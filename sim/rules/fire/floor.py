"""Fire that works from temperature, and whose fuel never cools below a floor while it burns."""

from sim.model.version import Trait, Version
from sim.physics.burning import BURN
from sim.rules.fire.parameters import FLOOR, JITTER, SPREAD
from sim.rules.fire.step import EMBEDDED, run

VERSION = Version(
    id="floor",
    badge="selectable",
    summary="Hot fuel lights, and then never drops under 505 K until it is used up.",
    why="It is the simplest way to keep a fire alive once heat spreads.",
    flaws="Cooling cannot put it out: a lit cell burns on under water, and boils it.",
    choose_when="Fire should be unstoppable, like thermite.",
    demo="forest-fire",
    parameters=(SPREAD, JITTER, FLOOR),
    layers=(BURN,),
    traits=(Trait.UNPROMPTED, Trait.THERMAL),
    run=run,
    embedded=EMBEDDED,
)
