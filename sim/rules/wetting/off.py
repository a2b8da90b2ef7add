"""Powder stays dry."""

from sim.model.version import Version, idle

VERSION = Version(
    id="off",
    badge="default",
    summary="Powder stays dry.",
    why="Water stays where it can be seen.",
    flaws="Sand under a lake is as dry as a desert. Grains that are damp already stay so.",
    choose_when="Powder and water should only make room for each other.",
    demo="sand-castle",
    run=idle,
)
