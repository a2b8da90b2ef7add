"""The parameters of the versions in which fire works from temperature."""

from sim.model.version import Parameter

SPREAD = Parameter(
    name="spread", about="How fast flames heat the fuel beside them.", default=1.0, minimum=0, maximum=10
)
JITTER = Parameter(
    name="jitter",
    about="How far a cell's ignition point may lie from its material's, as a share of it.",
    default=0.12,
    minimum=0,
    maximum=0.3,
)
FLOOR = Parameter(
    name="floor",
    about="The temperature that burning matter never drops under.",
    default=505.0,
    minimum=300,
    maximum=2_000,
    unit="K",
)
DEMAND = Parameter(
    name="demand",
    about="How many cells of air lose their oxygen as a cell of wood burns.",
    default=14.0,
    minimum=0.1,
    maximum=200,
    unit="cells",
)
SMOKE = Parameter(
    name="smoke", about="The share of flames that end as smoke, in fresh air.", default=0.6, minimum=0, maximum=1
)
EMBERS = Parameter(
    name="embers",
    about="How long an ember lasts, on average.",
    default=1_200,
    minimum=1,
    maximum=1_000_000,
    unit="ticks",
)
