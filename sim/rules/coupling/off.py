"""No coupling: bodies and loose cells pass through each other."""

from sim.model.version import Version, idle

VERSION = Version(
    id="off",
    badge="selectable",
    summary="Bodies and loose cells ignore each other.",
    why="It is what a game gets when it runs a physics engine beside a sand grid and joins nothing.",
    flaws="A raft drops through a lake as if it were air.",
    choose_when="Water and sand are only scenery in your game.",
    demo="rafts-and-sinkers",
    run=idle,
)
