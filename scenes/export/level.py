"""The shapes that an engine needs of a world, whatever the format."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from scenes.export.entities import Fixture, fixtures_of, joints_of
from scenes.export.parts import covered_outlines
from sim.actors.bodies.body import Body
from sim.actors.bodies.sprite import OUTLINE_TOLERANCE
from sim.cells.geometry.outlines import Outline, Ring
from sim.cells.grid import FULL
from sim.edits.joints import AddJoint
from sim.measures.registry import volumes
from sim.model.fixtures import Landmark
from sim.model.materials import MaterialTable
from sim.world.world import World


class LevelPiece(NamedTuple):
    """Cells of one material that are joined side to side."""

    material: str
    outline: Outline
    convex: list[Ring]


class Level(NamedTuple):
    size: tuple[int, int]
    materials: MaterialTable
    pieces: list[LevelPiece]
    liquids: list[LevelPiece]
    markers: tuple[Landmark, ...]
    bodies: tuple[Body, ...]
    body_parts: dict[str, list[Ring]]  # by name: convex polygons about its centre, before it is turned
    held: frozenset[str]
    joints: list[AddJoint]
    fixtures: list[Fixture]
    left_out: list[str]  # the loose materials in the grid that have no pieces

    @classmethod
    def of(cls, world: World, tolerance: float, include: Collection[str]) -> "Level":
        """Liquids are traced apart from the pieces, so that a splash cannot change how the ground is simplified."""
        table, present = world.settings.materials, materials_in_grid(world)
        loose = loose_materials(world, include)
        liquid = [name for name in present if table[name].kind == "liquid"]
        return cls(
            size=world.size,
            materials=table,
            pieces=_pieces(world, [name for name in present if name not in loose], tolerance),
            liquids=_pieces(world, liquid, tolerance),
            markers=tuple(world.settings.markers),
            bodies=world.bodies.all(),
            body_parts={body.name: _body_parts(body) for body in world.bodies.all()},
            held=frozenset(world.bodies.holds),
            joints=joints_of(world),
            fixtures=fixtures_of(world),
            left_out=loose,
        )

    def solid_properties(self, material: str) -> dict[str, str | float]:
        each = self.materials[material]
        return {"material": material, "friction": each.friction, "restitution": each.restitution}

    def liquid_properties(self, material: str) -> dict[str, str | float]:
        return {"material": material, "density": self.materials[material].density}

    def body_properties(self, body: Body) -> dict[str, str | float]:
        motion = {"mass": body.mass(self.materials), "vx": body.vx, "vy": body.vy, "spin": body.spin}
        held = {"held": True} if body.name in self.held else {}
        return {**self.solid_properties(body.material), **motion, "asleep": body.asleep, **held}


def materials_in_grid(world: World) -> list[str]:
    """In the order of the table, without air."""
    carried = world.carried()
    return [name for name, volume in volumes(world).items() if volume * FULL > carried.get(name, 0)]


def loose_materials(world: World, include: Collection[str]) -> list[str]:
    """Those in the grid that are no part of the terrain."""
    table = world.settings.materials
    return [name for name in materials_in_grid(world) if table[name].kind != "static" and name not in include]


def _body_parts(body: Body) -> list[Ring]:
    """A ball has none. The simulation's own parts of a sprite may be slivers, so it is cut afresh."""
    if body.sprite:
        covered, (left, top) = covered_outlines(body.sprite.planes.ids > 0, OUTLINE_TOLERANCE), body.sprite.centre
        return [tuple((x - left, y - top) for x, y in part) for _, parts in covered for part in parts]
    x0, y0, x1, y1 = body.frame
    return [((x0, y0), (x1, y0), (x1, y1), (x0, y1))] if body.size else []


def _pieces(world: World, names: Collection[str], tolerance: float) -> list[LevelPiece]:
    if not names:
        return []
    table = world.settings.materials
    wanted = np.array([number * (name in names) for number, name in enumerate(table)], np.uint8)
    covered = covered_outlines(wanted[world.cells.material], tolerance)
    return [LevelPiece(table.names[outline.value], outline, parts) for outline, parts in covered]
