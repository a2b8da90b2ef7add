"""Liquid never moves powder."""

from sim.model.version import Version, idle

VERSION = Version(
    id="off",
    badge="default",
    summary="Liquid never moves powder.",
    why="A bank of sand stays as it was drawn.",
    flaws="A torrent leaves sand in place, and what floats never drifts.",
    choose_when="Water should not change the level.",
    demo="river-delta",
    run=idle,
)
