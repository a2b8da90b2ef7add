"""Siltworks from Python: build, run and measure pixel-terrain scenes with no display.

These names are the whole public interface. The other packages are private.
"""

if __name__ == "__main__":  # ahead of the slow imports, so that Ctrl+C during them is handled
    from app.__main__ import main

    raise SystemExit(main())

from scenes.output.reports import versions
from scenes.simulation import Simulation, from_image, load, new, sprite
from sim.base.errors import InputError
from sim.cells.sprites import PlacedSprite
from sim.measures.queries import Hit

__all__ = ["Hit", "InputError", "PlacedSprite", "Simulation", "from_image", "load", "new", "sprite", "versions"]
