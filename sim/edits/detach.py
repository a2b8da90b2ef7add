"""The edit that makes rigid bodies of painted cells."""

from collections.abc import Iterator

import numpy as np

from sim.base.errors import InputError
from sim.base.units import Cell, Extent, Label, Region
from sim.cells.grid import STATIC
from sim.cells.masks import Mask
from sim.cells.runs import Runs
from sim.cells.shades import PERIOD
from sim.edits.edit import Edit
from sim.edits.solids import MakeSolid
from sim.model.material import INDESTRUCTIBLE
from sim.model.settings import Settings
from sim.physics import lifting
from sim.world.world import World


class Detach(Edit, frozen=True, kw_only=True, tag="detach"):
    """Takes the static shape that a fill from `at` would reach, or with a `size` all static cells in that rectangle.

    With no `at`, each island that nothing holds up becomes a body.
    """

    at: Cell | None = None
    size: Extent | None = None
    name: Label = ""  # as for a `body`

    def revise(self, settings: Settings) -> Settings:
        if self.size and not self.at:
            raise InputError("a `size` needs an `at`", ".size")
        return settings

    def require(self, world: World) -> None:
        if self.at:
            if not (shapes := self.shapes(world)):
                raise InputError("there is nothing static to detach there", ".at")
            if cause := lifting.obstacle(world, shapes[0][0]):
                raise InputError(cause, ".at")

    def apply(self, world: World) -> None:
        if not (shapes := self.shapes(world)) and self.at:
            world.notify(f"A `detach` does nothing: there is nothing static at {list(self.at)} then.")
        for region, where in shapes:
            lifting.lift(world, region, where, self.name, "sprite" if self.at else "debris")

    def shapes(self, world: World, within: Region | None = None) -> list[tuple[Region, Mask]]:
        """The cells of each body that it would make. `within` bounds a fill."""
        if self.at is None:
            return list(_islands(world))
        shape = MakeSolid(at=self.at, size=self.size).shape(world, within)
        return [shape] if shape else []


def _islands(world: World) -> Iterator[tuple[Region, Mask]]:
    """The parts of the terrain that have no bedrock and touch no edge, in reading order."""
    cells, runs = world.cells, Runs(world.size[1], [STATIC], corners=True)
    table = runs.update(cells.grid, cells.region)
    parts, held = table.part[: len(runs)], table.at_edge[: len(runs)] != 0
    bedrock = cells.grid.materials["hardness"] >= INDESTRUCTIBLE
    for tile in cells.region.tiles(PERIOD):
        if (firm := bedrock[cells.material[tile.slices]] & (cells.kinds(tile) == STATIC)).any():
            held[runs.parts(tile)[firm]] = True
    loose = np.flatnonzero(~held[parts])
    loose = loose[np.argsort(parts[loose], kind="stable")]
    for own in np.split(loose, np.flatnonzero(np.diff(parts[loose])) + 1) if loose.size else ():
        top, last = (np.searchsorted(table.rows, own[[0, -1]], side="right") - 1).tolist()
        left, right = int(table.start[own].min()), int(table.stop[own].max())
        region = Region(left, top, right - left, last + 1 - top)
        yield region, runs.parts(region) == parts[own[0]]
