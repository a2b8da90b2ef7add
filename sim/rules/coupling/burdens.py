"""What stands on a hull besides loose matter, and what the hull crushes: the character, and living tissue."""

from typing import NamedTuple

import numpy as np

from sim.cells.arena import Scratch
from sim.cells.cell import convert, kind_at, material_at, properties_at
from sim.cells.grid import POWDER, Grid, within
from sim.jit.kernel import helper, routine
from sim.model.roles import LIVING, Roles, roles_of
from sim.model.version import Trait
from sim.physics.blasts.wind import character_mass
from sim.rules.coupling.faces import Faces
from sim.rules.coupling.hull import Hull
from sim.world.record import WorldRecord, grid_of
from sim.world.world import World

ROLES = Scratch("coupling.roles", np.uint8, lambda world: roles_of(world.settings.materials))
LIVING_IDS = Scratch("coupling.living", np.int64, lambda world: np.flatnonzero(world.core[ROLES] & LIVING))

_TALLEST = 24  # cells of tissue that weigh on a face
_BEARING = 400.0  # the pressure that tissue of hardness 1 stands, in cells of water


class Soles(NamedTuple):
    """Where the character stands. Its mass is 0 if it weighs on nothing."""

    left: int = 0
    right: int = 0
    row: int = 0
    mass: float = 0.0

    @classmethod
    def of(cls, world: World) -> "Soles":
        player = world.playtest.state.player
        if not (
            player and player.stance != "swimming" and player.vy >= 0 and world.settings.has("playtest", Trait.HURTS)
        ):
            return cls()
        box = world.playtest.box(player)
        return cls(box.x, box.right, box.bottom, character_mass(box))


@helper
def is_underfoot(hull: Hull, soles: Soles) -> bool:
    return (
        soles.mass > 0
        and hull.left < soles.right
        and hull.right > soles.left
        and hull.top <= soles.row + 2 < hull.bottom + 4
    )


@routine
def bear_character(faces: Faces, soles: Soles, gravity: float) -> None:
    """It is carried by what lies within two rows of its soles, so that a sagging plank does not lose it."""
    total = 0
    for sharing in range(2):
        for face in faces:
            if face.dy < 0 and soles.left <= face.x < soles.right and abs(face.y - soles.row) <= 2:
                face.pressure += gravity * soles.mass / total if sharing else 0.0
                total += not sharing


@routine
def meet_tissue(world: WorldRecord, roles: Roles, hull: Hull, faces: Faces, gravity: float) -> None:
    """Tissue weighs on the hull, and is squashed where it bears too much of it."""
    grid, footing = grid_of(world), 0
    for face in faces:
        footing += face.dy > 0 and kind_at(grid, face.out_x, face.out_y) >= POWDER
        for step in range(min(face.out_y + 1, _TALLEST) if face.dy < 0 else 0):
            if not _is_alive(grid, roles, face.out_x, face.out_y - step):
                break
            face.pressure += gravity * properties_at(grid, face.out_x, face.out_y - step).density
    for face in faces:
        x, y = face.out_x, face.out_y
        under = face.dy > 0 and hull.free and within(world, x, y) and _is_alive(grid, roles, x, y)
        if under and gravity * hull.mass > _BEARING * properties_at(grid, x, y).hardness * max(footing, hull.reach):
            convert(grid, x, y, 0)


@helper
def _is_alive(grid: Grid, roles: Roles, x: int, y: int) -> bool:
    return roles[material_at(grid, x, y)] & LIVING != 0
