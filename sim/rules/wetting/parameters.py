"""What tunes `capillary`."""

from sim.model.version import Parameter

RISE = Parameter(
    name="rise",
    about="About how far water climbs above the waterline.",
    default=5,
    minimum=1,
    maximum=12,
    unit="cells",
)
SPAN = Parameter(
    name="span",
    about="The widest opening that damp grains bridge. One that is at most half as high can be longer.",
    default=12,
    minimum=0,
    maximum=16,
    unit="cells",
)
