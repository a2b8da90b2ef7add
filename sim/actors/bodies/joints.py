"""A world's joints: what each is fixed to, and when it lets go. Their names match in any letter case."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

import numpy as np
from msgspec.structs import replace

from sim.actors.actor import Host
from sim.actors.bodies import raster
from sim.actors.bodies.body import Body
from sim.actors.bodies.joint import MAX_FORCE, MAX_JOINTS, PINS, Joint, PlacedJoint
from sim.actors.bodies.naming import Names
from sim.actors.bodies.registry import BodyRegistry
from sim.base.errors import InputError
from sim.base.limits import MAX_COORDINATE
from sim.base.units import TICKS_PER_SECOND, Cell, Point, Region
from sim.cells.grid import STATIC

_GRIP_CELLS = 2.5  # how far from its point a joint finds something to hold
_KNUCKLE_CELLS = 6.0  # the thickest end of a body that is given room to turn in the terrain at its hinge
_PLAY_CELLS = 1.5


class Joints:
    def __init__(
        self, world: Host, registry: BodyRegistry, wake: Callable[[str], None], joints: Iterable[Joint] = ()
    ) -> None:
        """`wake` is called with the name of each body whose joints change."""
        self._world, self._registry, self._wake_body = world, registry, wake
        self.by_key: dict[str, Joint] = {}  # by folded name, oldest first
        self._on: dict[str, dict[str, None]] = {}  # the keys of each body's joints, as a set that keeps its order
        for joint in joints:
            if all(name in registry.bodies for name in joint.bodies):
                self._store(joint)

    def __len__(self) -> int:
        return len(self.by_key)

    def get(self, name: str) -> Joint | None:
        return self.by_key.get(name.casefold())

    def on(self, body: str) -> list[Joint]:
        return [self.by_key[key] for key in self._on.get(body, ())]

    def placed(self) -> list[PlacedJoint]:
        return [*map(self._place, self.by_key.values())]

    def unused_name(self, stem: str) -> str:
        return Names(self.by_key).unused(stem)

    def partners(self, bodies: Iterable[str]) -> set[str]:
        """Those bodies, and all that are joined to them, directly or through one another."""
        found = set(waiting := list(bodies))
        while waiting:
            new = {name for joint in self.on(waiting.pop()) for name in joint.bodies} - found
            found |= new
            waiting += new
        return found

    # Changing

    def put(self, joint: Joint) -> None:
        """Adds a joint, or replaces the one of its name, and wakes its bodies."""
        if old := self.get(joint.name):
            self._wake(old)
        elif len(self) >= MAX_JOINTS:
            raise InputError(f"a world holds at most {MAX_JOINTS:,} joints")
        self._store(joint)
        self._wake(joint)

    def fix(self, joint: Joint) -> None:
        """As `put`, for a new joint, which takes hold of any terrain at its end."""
        self.put(self._cleared(self._footed(joint)) if self._world.tick else self._footed(joint))

    def remove(self, joint: Joint) -> None:
        self._wake(joint)
        self._unlink(self.by_key.pop(joint.name.casefold()))

    def release(self, body: str) -> None:
        """Removes all of a body's joints."""
        for joint in self.on(body):
            self.remove(joint)

    def hand_over(self, body: Body, heirs: Sequence[Body], whole: bool = False) -> None:
        """Moves each of a body's joints to the nearest of the parts that it has become.

        Unless it is still `whole`, a joint lets go if the cells that it held are gone.
        """
        for joint in self.on(body.name):
            placed = self._place(joint, body)
            point = placed.at if joint.body == body.name else placed.end
            gap, nth = min(((_gap(heir, point), nth) for nth, heir in enumerate(heirs)), default=(math.inf, 0))
            if whole or gap <= _gap(body, point) + _GRIP_CELLS:
                self.put(_moved_to(placed, body, heirs[nth]))
            else:
                self.remove(joint)

    # Keeping up with the world

    def notice_terrain(self) -> None:
        """While the scene is built, a joint takes hold of terrain that is painted after it, and never lets go."""
        for joint in [joint for joint in self.by_key.values() if joint.to is None]:
            if self._world.tick:
                self._test_footing(joint)
            else:
                self._store(self._footed(joint))

    def begin(self) -> None:
        """The scene has been built, and is about to move."""
        for joint in [joint for joint in self.by_key.values() if joint.to is None]:
            self._store(self._cleared(joint))
            self._test_footing(joint)

    def bear(self, forces: Mapping[str, float]) -> None:
        """Takes a tick's force on each joint that moved in it, by key. Some break, and winches wind."""
        for key, force in forces.items():
            if joint := self.by_key.get(key):
                self.by_key[key] = joint = replace(joint, force=force if force < MAX_FORCE else MAX_FORCE)
                if joint.breaks_at is not None and force > joint.breaks_at:
                    self.remove(joint)
                elif joint.kind == "rope" and (winding := self._winding(joint)):
                    self.by_key[key] = replace(joint, length=max(joint.length - winding / TICKS_PER_SECOND, 1.0))

    def driving(self) -> Iterator[str]:
        """The bodies that a motor is moving, which must not pass for resting however slowly they go."""
        bodies = self._registry.bodies
        for joint in self.by_key.values():
            if joint.motor and joint.motor.speed and not (body := bodies[joint.body]).asleep:
                pace = abs(body.spin) if joint.kind == "hinge" else math.hypot(body.vx, body.vy)
                if self._winding(joint) if joint.kind == "rope" else pace > abs(joint.motor.speed) / 2:
                    yield joint.body

    def _winding(self, rope: Joint) -> float:
        """How fast its winch takes it in. It stalls under too great a load, and pays out no rope that is slack."""
        if not (motor := rope.motor):
            return 0.0
        if motor.speed > 0:
            return motor.speed * (rope.length > 1 and rope.force < (motor.force or 0))
        placed = self._place(rope)
        return motor.speed * (rope.length < math.dist(placed.at, placed.end) + _PLAY_CELLS)

    def _place(self, joint: Joint, *former: Body) -> PlacedJoint:
        known = {body.name: body for body in former}
        body, *other = (known.get(name) or self._registry.bodies[name] for name in joint.bodies)
        return PlacedJoint.of(joint, body, other[0] if other else None)

    def _store(self, joint: Joint) -> None:
        if old := self.by_key.get(key := joint.name.casefold()):
            self._unlink(old)
        self.by_key[key] = joint
        for name in joint.bodies:
            self._on.setdefault(name, {})[key] = None

    def _unlink(self, joint: Joint) -> None:
        for name in joint.bodies:
            del self._on[name][joint.name.casefold()]

    def _wake(self, joint: Joint) -> None:
        for name in joint.bodies:
            self._wake_body(name)

    def _test_footing(self, joint: Joint) -> None:
        cells = self._world.cells
        if joint.footing and not (cells.kinds(Region(*joint.footing, 1, 1).clipped(cells.region)) == STATIC).any():
            self.remove(joint)

    def _footed(self, joint: Joint) -> Joint:
        """With no terrain near, it is fixed to the backdrop, which nothing can take away."""
        if joint.to is not None:
            return joint
        found = (self._terrain_near(point) for point in (joint.start, joint.end) if point)
        return replace(joint, footing=next(filter(None, found), joint.footing))

    def _terrain_near(self, point: Point) -> Cell | None:
        cells = self._world.cells
        region = Region(math.floor(point[0]), math.floor(point[1]), 1, 1).grown(3).clipped(cells.region)
        rows, columns = np.nonzero(cells.kinds(region) == STATIC)
        squares = (columns + region.x + 0.5 - point[0]) ** 2 + (rows + region.y + 0.5 - point[1]) ** 2
        if not squares.size or squares[nth := squares.argmin()] > _GRIP_CELLS**2:
            return None
        return int(columns[nth]) + region.x, int(rows[nth]) + region.y

    def _cleared(self, joint: Joint) -> Joint:
        """A body that is pinned to terrain passes through as much of it as it overlaps, or the two would fight.

        One on a track passes through all of it, so that a door can slide into a wall.
        """
        if joint.to is None and joint.kind == "slider":
            return replace(joint, clearance=float(MAX_COORDINATE))
        if joint.to is not None or joint.kind not in PINS:
            return joint
        body, cells = self._registry.bodies[joint.body], self._world.cells
        region = body.bounds.clipped(cells.region)
        rows, columns = np.nonzero(raster.covered(body, region) & (cells.kinds(region) == STATIC))
        squares = (columns + region.x + 0.5 - joint.end[0]) ** 2 + (rows + region.y + 0.5 - joint.end[1]) ** 2
        knuckle = min(*body.lattice_shape, _KNUCKLE_CELLS)
        return replace(joint, clearance=max(math.sqrt(squares.max(initial=0)), knuckle) + _PLAY_CELLS)


def _moved_to(placed: PlacedJoint, old: Body, new: Body) -> Joint:
    joint, turn = placed.joint, new.angle - old.angle
    if joint.body == old.name:
        return replace(joint, body=new.name, anchor=new.to_local(placed.at), angle=joint.angle + turn)
    start = placed.start and new.to_local(placed.start)
    return replace(joint, to=new.name, start=start, end=new.to_local(placed.end), angle=joint.angle - turn)


def _gap(body: Body, point: Point) -> float:
    """From a point to the nearest cell of a body's sprite."""
    if not body.sprite:
        return 0.0
    (x, y), (left, top, _, _), (rows, columns) = body.to_local(point), body.frame, np.nonzero(body.sprite.planes.ids)
    return math.sqrt(((columns + left + 0.5 - x) ** 2 + (rows + top + 0.5 - y) ** 2).min())
