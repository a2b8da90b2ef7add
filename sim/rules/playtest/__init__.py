"""The character who tries a level. It is a family so that its parameters are saved, set and listed like any other."""

from sim.model.version import Family
from sim.rules.playtest import mortal, reach, walker

FAMILY = Family(
    name="playtest",
    about="The character who tries a level",
    versions=(walker.VERSION, mortal.VERSION),
    overlays=(reach.OVERLAY,),
)
