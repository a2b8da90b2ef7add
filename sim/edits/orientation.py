"""Flips and quarter turns, of cells and of the way that magnets point."""

import math
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from sim.base.limits import MAX_MATERIALS
from sim.base.units import Region
from sim.model.material import Material
from sim.model.materials import MaterialTable
from sim.physics.remanence import TURN


class Orientation(NamedTuple):
    """The flips come first, and then the quarter turns, clockwise."""

    flip_x: bool = False
    flip_y: bool = False
    turns: int = 0

    def turned(self) -> "Orientation":
        return self._replace(turns=(self.turns + 1) % 4)

    def flipped(self, across: bool) -> "Orientation":
        """With one more flip, as it is seen now."""
        own_x = across == (self.turns % 2 == 0)
        return self._replace(flip_x=self.flip_x ^ own_x, flip_y=self.flip_y ^ (not own_x))

    def then(self, other: "Orientation") -> "Orientation":
        result = self.flipped(across=True) if other.flip_x else self
        result = result.flipped(across=False) if other.flip_y else result
        return result._replace(turns=(result.turns + other.turns) % 4)

    def plane(self, values: NDArray[Any]) -> NDArray[Any]:
        return np.rot90(values[:: -1 if self.flip_y else 1, :: -1 if self.flip_x else 1], -self.turns)

    def region(self, region: Region) -> Region:
        """Turned about its middle."""
        shift = int((region.width - region.height) / 2)  # toward zero, so that a second turn undoes the shift
        return Region(region.x + shift, region.y - shift, region.height, region.width) if self.turns % 2 else region

    def bearing(self, angle: Any, full_turn: int = 360) -> Any:
        """What becomes of an angle that is measured clockwise from straight up."""
        angle = -angle if self.flip_x else angle
        angle = full_turn // 2 - angle if self.flip_y else angle
        return (angle + self.turns * full_turn // 4) % full_turn

    def remanence(self, codes: NDArray[np.uint32]) -> NDArray[np.uint32]:
        """The same magnetisation, pointing the new way. Its directions count from the right."""
        level, direction = np.divmod(codes.astype(np.int64), TURN)
        turned = (self.bearing(direction + TURN // 4, TURN) - TURN // 4) % TURN
        return np.where(level, level * TURN + turned, 0).astype(np.uint32)

    def twin(self, table: MaterialTable, name: str) -> str | None:
        """The material that a cell becomes: for a magnet, one that differs only in where its north is."""
        if not table[name].magnet_tesla:
            return name
        wanted = self._pointed(table[name])
        return next((other for other in (name, *table) if _alike(table[other], wanted)), None)

    def with_twins(self, table: MaterialTable, names: Iterable[str]) -> MaterialTable:
        """The table with each twin that it lacks, while there is room."""
        for name in names:
            if self.twin(table, name) is None and len(table) < MAX_MATERIALS:
                twin = self._pointed(table[name])
                stem = name.rpartition(" ")[0] if name.endswith("°") else name
                table = table.with_copy(table.free_name(f"{stem[:180]} {twin.north_degrees:g}°"), name, twin)
        return table

    def _pointed(self, magnet: Material) -> Material:
        return replace(magnet, about="", north_degrees=float(self.bearing(magnet.north_degrees)))


def _alike(material: Material, wanted: Material) -> bool:
    same_way = abs(math.remainder(material.north_degrees - wanted.north_degrees, 360)) < 1e-9
    return same_way and replace(material, about="", north_degrees=wanted.north_degrees) == wanted
