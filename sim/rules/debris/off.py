"""No debris: terrain stays where it is, however it is cut."""

from sim.model.version import Version, idle
from sim.rules.debris import embedded

VERSION = Version(
    id="off",
    badge="selectable",
    summary="Cut terrain stays where it is.",
    why="Many artillery and puzzle games leave land floating, and build their levels on it.",
    flaws="A bridge without piers hangs in the air.",
    choose_when="Your game's terrain never falls.",
    demo="bridge",
    run=idle,
    embedded=embedded.STAYING,
)
