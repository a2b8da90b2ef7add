"""Fire that keeps itself alight by its own heat, and goes out when it is cooled or smothered.

A lit cell heats itself the faster the hotter it is, and not at all below its material's `goes_out_at`. Nothing here
knows of water: that wins because `heat` gives it so much.
"""

from sim.model.version import Trait, Version
from sim.physics.burning import BURN
from sim.rules.fire.parameters import JITTER, SPREAD
from sim.rules.fire.step import EMBEDDED, run

VERSION = Version(
    id="sustain",
    badge="default",
    summary="Hot fuel lights and heats itself, while it has air and nothing cools it. Flames rise.",
    why="Fire creeps, flares and dies as it should, and water puts it out for the reason that it really does.",
    flaws=(
        "Air is never used up, and heat does not leap a gap unless flames cross it. Wind does not lean it, there is"
        " little smoke, and wood under lava never burns."
    ),
    choose_when="A fire should burn alike indoors and out.",
    demo="forest-fire",
    parameters=(SPREAD, JITTER),
    layers=(BURN,),
    traits=(Trait.UNPROMPTED, Trait.THERMAL),
    run=run,
    embedded=EMBEDDED,
)
