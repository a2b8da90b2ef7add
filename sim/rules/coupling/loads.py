"""Adds up what presses on the faces of each body and each solid, under a coupling that unifies."""

import math
from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.actors.solids.state import SolidCells, SolidLoads
from sim.base.units import STANDARD_GRAVITY, TICKS_PER_SECOND
from sim.cells.grid import Grid
from sim.jit.bits import between
from sim.jit.kernel import helper, kernel, routine
from sim.jit.lanes import LANES
from sim.physics.air.blocks import Atmosphere, air_of, is_calm_at
from sim.physics.liquid.drops import LiquidScope
from sim.physics.liquid.standing import standing_lanes
from sim.rules.coupling import burdens
from sim.rules.coupling.burdens import LIVING_IDS, ROLES, Soles
from sim.rules.coupling.faces import Faces, faces_of
from sim.rules.coupling.forces import OUTCOME, Surroundings, Workspace, answer, look
from sim.rules.coupling.gaps import find_gaps
from sim.rules.coupling.hull import BALL, BOX, SOLID, Hull, Hulls, SpriteMasks
from sim.rules.coupling.liquid import Immersion, Spray, Waterline, find_waterline
from sim.rules.coupling.pressure import press_air, press_current, press_liquid
from sim.world.record import WorldRecord, arena_of, grid_of, present, table

_UNIT = STANDARD_GRAVITY / TICKS_PER_SECOND**2
_AWASH = 0.25  # of its width: with less at the surface than this, a body is under it
_DRY = Waterline(False, 0.0, 0.0, 0.0)
_FAINTEST = 0.03  # of its weight: a body does not feel less than this, so a draught lets it sleep


class Scene(NamedTuple):
    scope: LiquidScope
    hulls: Hulls
    masks: SpriteMasks
    work: Workspace
    soles: Soles


@kernel
def load_bodies(world: WorldRecord, scene: Scene, drag: float, outcomes: Annotated[NDArray[Any], OUTCOME]) -> None:
    grid, gravity = grid_of(world), scene.scope.gravity
    for nth, hull in enumerate(scene.hulls):
        around = Surroundings(
            Immersion(0.0, 0.0, 0.0, 0.0, 0.0, 0.0),
            Spray(0.0, 0.0, 0.0, 0.0),
            _DRY,
            0.0,
            0.0,
            0,
        )
        if hull.near:
            around = look(grid, scene.scope, hull, scene.masks, scene.work, True)
        faces = _pressed_faces(world, scene, hull, around.waterline)
        answer(hull, scene.hulls, _loaded(hull, around, faces, gravity), scene.work, gravity, drag, outcomes[nth])


@kernel
def load_solids(
    world: WorldRecord, scene: Scene, owners: NDArray[np.int32], cells: SolidCells, loads: SolidLoads
) -> None:
    """`loads` is zeroed."""
    grid, rows = grid_of(world), scene.work.rows
    for hull in scene.hulls:
        waterline = find_waterline(grid, scene.scope, hull, scene.masks, rows) if hull.near else _DRY
        width = hull.right - hull.left
        for nth in owners[hull.plan : hull.plan + width * (hull.bottom - hull.top) * waterline.wet]:
            if nth >= 0:
                depth = min(max(cells[nth].y - 0.5, hull.top), hull.bottom - 1)
                upper, lower = rows[int(depth)].density, rows[min(int(depth) + 1, hull.bottom - 1)].density
                loads[nth].displaced = upper + (lower - upper) * (depth - int(depth))
        for face in _pressed_faces(world, scene, hull, waterline):
            load = loads[owners[hull.plan + (face.y - hull.top) * width + face.x - hull.left]]
            load.x, load.y = load.x - face.pressure * face.dx, load.y - face.pressure * face.dy


@routine
def _pressed_faces(world: WorldRecord, scene: Scene, hull: Hull, waterline: Waterline) -> Faces:
    grid, air, gravity = grid_of(world), air_of(world), world.gravity / STANDARD_GRAVITY
    windy, trodden = _is_in_moving_air(air, hull), burdens.is_underfoot(hull, scene.soles)
    alive, rows = len(present(world, table(world, LIVING_IDS))) > 0, scene.work.rows
    wet = hull.near != 0 and (waterline.wet or _holds_liquid(grid, hull))
    empty = hull.left == hull.right or hull.top == hull.bottom
    faces = faces_of(arena_of(world), grid, hull, scene.masks, not empty and (wet or windy or trodden or alive))
    if len(faces):
        if wet:
            spaces = find_gaps(world, scene.scope, hull, scene.hulls, scene.masks, faces, _area(hull, scene.masks))
            press_liquid(world, hull, rows, spaces, faces)
            if not hull.free:
                press_current(grid, hull, waterline.current, faces)
        if windy:
            press_air(grid, air, hull, faces)
        if trodden:
            burdens.bear_character(faces, scene.soles, gravity)
        if alive:
            burdens.meet_tissue(world, table(world, ROLES), hull, faces, gravity)
    return faces


@helper
def _holds_liquid(grid: Grid, hull: Hull) -> bool:
    for y in range(hull.top, hull.bottom):
        for x in range(hull.left, hull.right, LANES):
            if standing_lanes(grid, x, y) & between(0, hull.right - x):
                return True
    return False


@helper
def _is_in_moving_air(air: Atmosphere, hull: Hull) -> bool:
    for y in range(hull.top & -8, hull.bottom + 1 if air.total[0] else 0, 8):
        for x in range(hull.left & -8, hull.right + 1, 8):
            if not is_calm_at(air, x, y):
                return True
    return False


@helper
def _area(hull: Hull, masks: SpriteMasks) -> float:
    if hull.shape == BALL or hull.shape == BOX:
        return hull.width * hull.height * (math.pi / 4 if hull.shape == BALL else 1.0)
    area = 0.0
    for cell in masks[hull.plan : hull.plan + int(hull.width * hull.height)]:
        area += cell == SOLID
    return area


@helper
def _loaded(hull: Hull, around: Surroundings, faces: Faces, gravity: float) -> Surroundings:
    """The faces take the place of `head`. They add inertia to a body that they weigh down, as its load would."""
    across = down = turning = 0.0
    for face in faces:
        x, y = face.x + 0.5 + face.dx / 2 - hull.x, face.y + 0.5 + face.dy / 2 - hull.y
        across, down = across - face.pressure * face.dx, down - face.pressure * face.dy
        turning -= face.pressure * (x * face.dy - y * face.dx)
    felt = _UNIT * (abs(across) + abs(down) + abs(turning) / hull.reach > _FAINTEST * hull.mass)
    hit, (wet, _, current, jam) = around.spray, around.waterline
    if around.wet.mass > hull.mass and around.wet.waterline < _AWASH * hull.width:
        jam = 0.0  # what calms a crowd of floats would hold a sunken one down
    inertia = max(down, 0.0) * felt / gravity if gravity and hull.free else 0.0
    hit = Spray(hit.mass + inertia, hit.x + felt * across, hit.y + felt * down, hit.turning + felt * turning)
    mass, lever, moment, viscosity, waterline, spread = around.wet
    rocks = float(hull.free)  # what damps a float's rocking would brake a wheel
    immersion = Immersion(mass, lever, moment * rocks, viscosity, waterline * rocks, spread * rocks)
    return Surroundings(immersion, hit, Waterline(wet, 0.0, current, jam), around[3], around[4], around[5])
