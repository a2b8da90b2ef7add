"""Finds the paintings that would change nothing, and says why."""

import numpy as np

from sim.base.units import Region
from sim.cells.grid import FULL
from sim.cells.layers import ART, MOISTURE, TEMPERATURE
from sim.cells.masks import Mask
from sim.edits.painting import Coat
from sim.world.world import World


def why_idle(world: World, coat: Coat) -> str | None:
    """None if it would change something."""
    canvas, number = coat.canvas(world), world.settings.materials.id_of(coat.material)
    selected = allowed = False
    for tile, reached in coat.reach(world, canvas.region):
        where = canvas.selected(tile, reached)
        if where.any() and not number and (world.solids.cells.size or (world.tick and world.bodies.near(tile))):
            return None
        paintable = canvas.allowed(tile, where)
        if (paintable & _unlike(world, tile, coat, number)).any():
            return None
        selected, allowed = selected or bool(where.any()), allowed or bool(paintable.any())
    if not selected:
        return f"that is outside the {'selection, which Esc gives up' if coat.areas else 'world'}"
    if allowed:
        return f"that is {coat.material} already" if number else "there is nothing there to erase"
    if coat.over == "air":
        return f"{coat.material} fills only air. To cover what is there, set Over to “everything”"
    if coat.over == "all":
        return "Keep art leaves air alone, and there is only air there"
    return f"Over is set to {coat.over}, and there is none there"


def _unlike(world: World, tile: Region, coat: Coat, number: int) -> Mask:
    """The cells that fresh matter would change."""
    cells = world.cells
    unlike: Mask = cells.material[tile.slices] != number
    if number:
        unlike |= cells.amounts(tile) != FULL
    for layer in (TEMPERATURE, MOISTURE) if coat.keep_art else (TEMPERATURE, MOISTURE, ART):
        if layer in cells.slots:
            unlike |= cells.layer(layer)[tile.slices] != 0
    return unlike if coat.temperature is None and not coat.moisture else np.ones_like(unlike)
