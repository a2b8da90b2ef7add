"""No conduction: every cell keeps the temperature that it was given, and its phase."""

from sim.model.version import Version, idle

VERSION = Version(
    id="off",
    badge="selectable",
    summary="Temperature does not spread, and nothing melts or freezes.",
    why="Most levels want their lava to stay molten and their ice to stay frozen.",
    flaws="Nothing cools, so what has been heated stays hot. Lava acts on water and fuel only by reactions.",
    choose_when="Your game has no temperature.",
    demo="lava-meets-the-sea",
    run=idle,
)
