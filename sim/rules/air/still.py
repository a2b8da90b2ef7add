"""Air is empty space."""

from sim.model.version import Version, idle

VERSION = Version(
    id="still",
    badge="default",
    summary="Air is empty space.",
    why="Most games have no air, and it costs nothing.",
    flaws="Nothing blows, nothing builds pressure, and oxygen never runs out.",
    choose_when="Your game has no wind and no pressure.",
    demo="chimney",
    run=idle,
)
