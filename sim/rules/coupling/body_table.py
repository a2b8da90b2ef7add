"""The world's bodies in one table, so that kernels can work through them all."""

import math
from operator import attrgetter

import numpy as np

from sim.actors.bodies.body import Body
from sim.actors.bodies.joint import TETHERS
from sim.actors.bodies.sprite import Sprite
from sim.base.units import TICKS_PER_SECOND
from sim.cells.grid import BAND, KIND_MASK, LIQUID, MARGIN_X, MARGIN_Y, POWDER, REACH_X, REACH_Y, Grid, index
from sim.jit.bits import between
from sim.jit.kernel import helper, kernel
from sim.jit.lanes import LANES, load
from sim.model.version import Trait
from sim.rules.coupling.hull import BALL, BOX, HULL, SPRITE, Hull, Hulls, SpriteMasks, find_holds
from sim.world.world import World

_MOTION = ("x", "y", "angle", "vx", "vy", "spin", "asleep")
_SPEEDS = ("vx", "vy", "spin")
_SUPPORT = attrgetter("support")


class BodyTable:
    def __init__(self, world: World) -> None:
        self._world = world
        self.bodies: tuple[Body, ...] = ()
        self.hulls: Hulls = np.zeros(0, HULL)  # one for each of `bodies`
        self.supports = np.zeros((0, 3))
        self.masks: SpriteMasks = np.zeros(0, np.uint8)
        self._shapes: list[tuple[object, ...]] = []
        self._drawn: dict[int, tuple[Sprite, SpriteMasks]] = {}  # by the sprite's identity

    def find_awake(self, wakes: bool = False) -> bool:
        """Brings the table up to date, and says whether any body may have dealings with loose matter in this tick.

        With `wakes`, the cells wake wherever a body has come or gone.
        """
        world, bodies = self._world, self._world.bodies.all()
        if bodies is not self.bodies:
            if not (world.cells.may_hold(LIQUID) or world.cells.may_hold(POWDER) or any(map(_SUPPORT, bodies))):
                return False
            self._follow(bodies, wakes)
        elif not bodies or (world.cells.asleep and not world.bodies.moving):
            return False
        return _locate(world.cells.grid, self.hulls, wakes) or bool(self.supports.any())

    def refresh(self) -> None:
        """Brings the table up to date for a coupling that unifies, and wakes wherever a body has come or gone."""
        if (bodies := self._world.bodies).all() is not self.bodies:
            self._follow(bodies.all(), wakes=True)
        if bodies.joints or bodies.holds or not self.hulls["free"].all():
            self.hulls["free"] = [self._is_free(each.name) for each in self.bodies]
        _locate(self._world.cells.grid, self.hulls, True)

    def materials(self) -> SpriteMasks:
        """Those of the cells of `masks`."""
        table = self._world.settings.materials
        return np.concatenate([self.masks[:0], *(each.patch(table).ids.ravel() for each, _ in self._drawn.values())])

    def note_pulls(self) -> None:
        """Powder bears a magnet's pull as it does a body's weight, or the body would creep through it."""
        self.hulls["pull"] = 0
        if pulled := self._world.bodies.magnetised:
            for nth, body in enumerate(self.bodies):
                if body.name in pulled:
                    self.hulls["pull"][nth] = pulled[body.name].pull
            self.hulls["pull"] /= TICKS_PER_SECOND**2

    def _is_free(self, name: str) -> bool:
        """A rope, a spring or a joint to another body leaves it free to float."""
        joints = self._world.bodies.joints.on(name)
        return name not in self._world.bodies.holds and all(each.to or each.kind in TETHERS for each in joints)

    def _follow(self, bodies: tuple[Body, ...], wakes: bool) -> None:
        shapes: list[tuple[object, ...]] = [(each.material, each.radius, each.size, id(each.sprite)) for each in bodies]
        if shapes != self._shapes:
            if wakes and self.bodies:
                _wake_all(self._world.cells.grid, self.hulls)
            self._reshape(bodies)
        self.bodies, self._shapes = bodies, shapes
        self._place()

    def _reshape(self, bodies: tuple[Body, ...]) -> None:
        known, materials = self._drawn, self._world.settings.materials
        sprites = [body.sprite for body in bodies if body.sprite]
        self._drawn = {id(sprite): known.get(id(sprite)) or (sprite, _plan(sprite)) for sprite in sprites}
        masks = [plan for _, plan in self._drawn.values()]
        starts = dict(zip(self._drawn, np.cumsum([0, *map(len, masks)]).tolist(), strict=False))
        self.masks = np.concatenate([self.masks[:0], *masks])
        rows = []
        for body in bodies:
            left, top, right, bottom = body.frame
            shape = SPRITE if body.sprite else BOX if body.size else BALL
            size = body.sprite.size if body.sprite else (right - left, bottom - top)
            row = shape, starts.get(id(body.sprite), 0), -left, -top, *size, body.reach
            row = *row, body.mass(materials), body.moment(materials)
            rows.append(row + (0,) * (len(HULL.names or ()) - len(row)))
        self.hulls = np.array(rows, HULL)
        if self._world.settings.has("coupling", Trait.UNIFIES):
            self.hulls["unified"] = self.hulls["moved"] = 1
            self.hulls["material"] = materials.ids_of(body.material for body in bodies)

    def _place(self) -> None:
        hulls, motions = self.hulls, np.array(list(map(attrgetter(*_MOTION), self.bodies))).reshape(-1, len(_MOTION))
        for name, values in zip(_MOTION, motions.T, strict=True):
            if name in _MOTION[:3]:
                hulls["moved"] |= hulls[name] != values
            hulls[name] = values / TICKS_PER_SECOND if name in _SPEEDS else values
        self.supports = np.zeros((len(hulls), 3))
        for nth in np.flatnonzero(hulls["asleep"]).tolist():
            self.supports[nth] = self.bodies[nth].support or 0


def _plan(sprite: Sprite) -> SpriteMasks:
    find_holds(plan := (sprite.planes.ids > 0).astype(np.uint8))
    return plan.ravel()


@kernel
def _locate(grid: Grid, hulls: Hulls, wakes: bool) -> bool:
    found = False
    for hull in hulls:
        was_near = hull.near
        if wakes and (was_near or hull.unified) and hull.moved and hull.right:
            _wake(grid, hull)
        _bound(grid, hull)
        hull.near = near_loose_matter(grid, hull)
        if wakes and (hull.near != was_near or ((hull.near or hull.unified) and hull.moved)):
            _wake(grid, hull)
        hull.moved, found = 0, found or hull.near != 0
    return found


@kernel
def _wake_all(grid: Grid, hulls: Hulls) -> None:
    for hull in hulls:
        if hull.near or hull.unified:
            _wake(grid, hull)


@helper
def _bound(grid: Grid, hull: Hull) -> None:
    cos, sin = (1.0, 0.0) if hull.shape == BALL else (math.cos(hull.angle), math.sin(hull.angle))
    along, across = hull.width / 2 - hull.centre_x, hull.height / 2 - hull.centre_y
    x, y = hull.x + along * cos - across * sin, hull.y + along * sin + across * cos
    half_width = (hull.width * abs(cos) + hull.height * abs(sin)) / 2 + 1
    half_height = (hull.width * abs(sin) + hull.height * abs(cos)) / 2 + 1
    hull.cos, hull.sin = cos, sin
    hull.left, hull.right = _cell(x - half_width, grid.width), _cell(x + half_width + 1, grid.width)
    hull.top, hull.bottom = _cell(y - half_height, grid.height), _cell(y + half_height + 1, grid.height)


@helper
def _cell(place: float, limit: int) -> int:
    return int(min(place, limit)) if place > 0 else 0


@helper
def near_loose_matter(grid: Grid, hull: Hull) -> bool:
    if hull.left == hull.right or hull.top == hull.bottom:
        return False
    for y in range(hull.top - REACH_Y, hull.bottom + REACH_Y):
        for x in range(hull.left - REACH_X, hull.right + REACH_X, LANES):
            kinds = load(grid.state, index(grid, x, y)) & KIND_MASK
            if ((kinds == LIQUID) | (kinds == POWDER)) & between(0, hull.right + REACH_X - x):
                return True
    return False


@helper
def _wake(grid: Grid, hull: Hull) -> None:
    """It marks no cell, because `active` must not depend on what this table remembers."""
    for column in range((hull.left + MARGIN_X) // LANES, (hull.right + MARGIN_X) // LANES + 1):
        grid.awake[column, 0] = 1
        for band in range((hull.top + MARGIN_Y) // BAND, (hull.bottom + MARGIN_Y) // BAND + 1):
            grid.awake[column, band] = 1
