"""The shapes that an engine needs of a world, whatever the format."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from sim.actors.bodies.body import Body
from sim.cells.geometry.monotone import convex_cover
from sim.cells.geometry.outlines import Outline, Ring, outlines
from sim.cells.grid import FULL
from sim.measures.registry import volumes
from sim.model.fixtures import Landmark
from sim.model.materials import MaterialTable
from sim.world.world import World


@dataclass(frozen=True)
class LevelPiece:
    """Cells of one material that are joined side to side."""

    material: str
    outline: Outline

    @cached_property
    def convex(self) -> list[Ring]:
        return convex_cover(self.outline)


class Level(NamedTuple):
    size: tuple[int, int]
    materials: MaterialTable
    pieces: list[LevelPiece]
    liquids: list[LevelPiece]
    markers: tuple[Landmark, ...]
    bodies: tuple[Body, ...]
    left_out: list[str]  # the loose materials in the grid that have no pieces

    @classmethod
    def of(cls, world: World, tolerance: float, include: Collection[str]) -> "Level":
        """Liquids are traced apart from the pieces, so that a splash cannot change how the ground is simplified."""
        table, present = world.settings.materials, materials_in_grid(world)
        solid = [name for name in present if table[name].kind == "static" or name in include]
        liquid = [name for name in present if table[name].kind == "liquid"]
        return cls(
            size=world.size,
            materials=table,
            pieces=_pieces(world, solid, tolerance),
            liquids=_pieces(world, liquid, tolerance),
            markers=tuple(world.settings.markers),
            bodies=world.bodies.all(),
            left_out=[name for name in present if name not in solid],
        )

    def solid_properties(self, material: str) -> dict[str, str | float]:
        each = self.materials[material]
        return {"material": material, "friction": each.friction, "restitution": each.restitution}

    def liquid_properties(self, material: str) -> dict[str, str | float]:
        return {"material": material, "density": self.materials[material].density}

    def body_properties(self, body: Body) -> dict[str, str | float]:
        motion = {"mass": body.mass(self.materials), "vx": body.vx, "vy": body.vy, "spin": body.spin}
        return {**self.solid_properties(body.material), **motion, "asleep": body.asleep}


def materials_in_grid(world: World) -> list[str]:
    """In the order of the table, without air."""
    carried = world.carried()
    return [name for name, volume in volumes(world).items() if volume * FULL > carried.get(name, 0)]


def body_polygons(body: Body) -> list[Ring]:
    """Convex polygons about its centre, before it is turned. A ball has none."""
    if body.sprite:
        return body.sprite.pieces
    left, top, right, bottom = body.frame
    return [((left, top), (right, top), (right, bottom), (left, bottom))] if body.size else []


def _pieces(world: World, names: Collection[str], tolerance: float) -> list[LevelPiece]:
    if not names:
        return []
    table = world.settings.materials
    wanted = np.array([number * (name in names) for number, name in enumerate(table)], np.uint8)
    return [LevelPiece(table.names[found.value], found) for found in outlines(wanted[world.cells.material], tolerance)]
