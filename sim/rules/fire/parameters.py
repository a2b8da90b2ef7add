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
