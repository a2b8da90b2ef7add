"""A world's rigid bodies.

They are plain data. What pymunk remembers beyond that is thrown away at every tick divisible by `REBUILD_TICKS`, in
every run, so that a run restored there goes on exactly like one that never stopped.
"""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from sim.actors.actor import Actor, Host
from sim.actors.bodies import broad_phase
from sim.actors.bodies.body import Body
from sim.actors.bodies.colliders import Chunk, ColliderOptions, chunk_region
from sim.actors.bodies.holds import Hold
from sim.actors.bodies.joints import Joints
from sim.actors.bodies.lattice import can_lose_cells
from sim.actors.bodies.loads import Loads
from sim.actors.bodies.magnetised import Magnetised
from sim.actors.bodies.motion import Motion
from sim.actors.bodies.registry import BodyRegistry
from sim.actors.bodies.space import Force, moved
from sim.actors.bodies.state import BodiesState
from sim.actors.bodies.terrain_changes import Change, TerrainTracker
from sim.actors.bodies.warmth import Warmth
from sim.base.errors import InputError
from sim.base.limits import MAX_BODIES
from sim.base.shifting import placed_in
from sim.base.units import Point, Region
from sim.cells.grid import FULL
from sim.cells.masks import Mask
from sim.model.settings import Settings

REBUILD_TICKS = 120

SUPPORT_CELLS = 2
"""How far from a cell a body can rest on it, because colliders are simplified."""


class Erasure(NamedTuple):
    """Cells of the world from which bodies are to be carved, if the `debris` version allows it."""

    region: Region
    where: Mask
    only: int | None  # a material's id, or None for all


class Bodies(Actor[BodiesState]):
    def __init__(self, world: Host) -> None:
        self._world = world
        self._registry = BodyRegistry()
        self._motion: Motion | None = None
        self._shown: Motion | None = None  # the one that ran the last tick, even if it has been thrown away since
        self._forces: dict[str, Force] = {}
        self._prepared = False
        self.holds: dict[str, Hold] = {}  # by the body's name
        self.magnetised: dict[str, Magnetised] = {}
        self.joints = Joints(world, self._registry, self._rouse)
        self.loads = Loads()
        self.terrain = TerrainTracker(world.cells)
        self.erasures: list[Erasure] = []  # since the last turn of `debris`
        self.rebuilt_chunks = 0  # in all, which is a cost and no part of the state

    # Looking

    def all(self) -> tuple[Body, ...]:
        """Every body as it is now, oldest first."""
        return self._registry.all()

    def get(self, name: str) -> Body | None:
        return self._registry.bodies.get(name)

    def near(self, region: Region) -> list[Body]:
        """Those whose boxes overlap a region, oldest first."""
        x, y, right, bottom = region.box
        boxes = ((body, body.box) for body in self.all())
        return [body for body, box in boxes if box[0] < right and box[2] > x and box[1] < bottom and box[3] > y]

    @property
    def moving(self) -> bool:
        return self._registry.awake_count > 0

    @property
    def room(self) -> int:
        """How many more can be added."""
        return MAX_BODIES - len(self._registry.bodies)

    def carried(self) -> dict[str, int]:
        """Only bodies made of cells count."""
        cells: Counter[str] = Counter()
        for body in self.all():
            if body.sprite:
                cells.update(body.sprite.counts)
        return {name: count * FULL for name, count in cells.items()}

    def contacts(self) -> list[Point]:
        """Where the bodies that are awake touched anything, in the last tick."""
        return self._shown.space.contacts() if self._shown else []

    def loaded_chunks(self) -> frozenset[Chunk]:
        """The chunks that had colliders in the last tick."""
        return self._shown.space.static_shapes.chunks if self._shown else frozenset()

    def unused_name(self, stem: str) -> str:
        return self._registry.names.unused(stem)

    @property
    def known_names(self) -> set[str]:
        """Of those that there have been since the world was restored. It is no part of the state."""
        return self._registry.names.ever

    # Saving

    @property
    def restorable(self) -> bool:
        """Whether a world restored from `all` would run on exactly as this one will."""
        return self._motion is None and not self._forces and not self.terrain.changed

    def save(self) -> BodiesState:
        parts = self.holds, self.magnetised, self.joints.by_key
        return BodiesState(self.all(), *(tuple(part.values()) for part in parts))  # type: ignore[arg-type]

    def restore(self, state: BodiesState) -> None:
        self._registry, self._motion = BodyRegistry(state.bodies), None
        self.holds = {each.body: each for each in state.holds}
        self.magnetised = {each.body: each for each in state.magnetised}
        self.joints = Joints(self._world, self._registry, self._rouse, state.joints)
        self.terrain.accept()

    def shift(self, state: BodiesState, frame: Region) -> BodiesState:
        bodies, holds = (tuple(placed_in(each, frame) for each in part) for part in (state.bodies, state.holds))
        return BodiesState(bodies, holds, state.magnetised, tuple(joint.shifted(frame) for joint in state.joints))

    # Changing

    def add(self, body: Body) -> Body:
        """Returns it as it is added. If its name is taken, it gets the name with a number."""
        if not self.room:
            raise InputError(f"a world holds at most {MAX_BODIES:,} bodies")
        name = self.unused_name(body.name) if self.get(body.name) else body.name
        self._put(replace(body, name=name))
        return self._registry.bodies[name]

    def update(self, body: Body) -> None:
        """Gives the body of that name a new shape, place or velocity, and wakes it."""
        self._withdraw(body.name)
        self._put(body)

    def substitute(self, old: Body, new: Body) -> Body:
        """As `add`, but the new body takes the old one's place in the list and in its joints."""
        order = list(self._registry.bodies)
        self._withdraw(old.name)
        self._registry.remove(old.name)
        order[order.index(old.name)] = (added := self.add(new)).name
        self._registry.reorder(order)
        self.joints.hand_over(old, [added], whole=True)
        return added

    def remove(self, name: str) -> None:
        """What rests on it wakes. A body that is already gone is no error, because it may have left the world."""
        if self.get(name):
            self.joints.release(name)
            self._withdraw(name)
            self._registry.remove(name)

    def push(self, name: str, impulse: Point, at: Point | None = None) -> None:
        """Wakes a body and changes its momentum at once. `at` is a point of the world, by default its centre."""
        body, materials = self._registry.bodies[name], self._world.settings.materials
        mass, spin = body.mass(materials), body.spin + _torque(body, impulse, at) / body.moment(materials)
        self._put(replace(body, vx=body.vx + impulse[0] / mass, vy=body.vy + impulse[1] / mass, spin=spin))
        if self._motion:
            self._motion.redirect(self._registry.bodies[name])

    def apply_force(self, name: str, force: Point, at: Point | None = None, torque: float = 0.0) -> None:
        """Adds a force for this tick's step. It neither wakes a body nor keeps it awake, so a float can sleep."""
        x, y, turning = self._forces.get(name, Force())
        turning += torque + _torque(self._registry.bodies[name], force, at)
        self._forces[name], self._prepared = Force(x + force[0], y + force[1], turning), False

    def steer(self, name: str, force: Force) -> None:
        """Wakes a body and sets its force for the coming tick. An edit that is made twice in a tick so acts once."""
        self.push(name, (0, 0))
        self._forces[name] = force

    def set_warmth(self, name: str, warmth: Warmth | None) -> None:
        """It does not wake the body."""
        self._registry.put(replace(self._registry.bodies[name], warmth=warmth))

    def wake_named(self, names: Iterable[str]) -> None:
        self._registry.wake([self._registry.bodies[name] for name in names])

    def erase(self, region: Region, where: Mask, only: int | None = None) -> None:
        """Offers the `debris` family's next turn some cells to carve out of bodies. That is in this tick or edit."""
        if any(can_lose_cells(body, self._world.settings) for body in self.near(region)):
            self.erasures.append(Erasure(region, where, only))

    def wake(self, region: Region, where: Mask | None = None) -> None:
        """Wakes the bodies that could rest on a region, or on some of its cells, and their piles."""
        asleep, boxes = self._registry.sleepers()
        if not asleep:
            return
        spans = np.floor(boxes - region[:2] * 2).astype(np.int64) + np.array([-1, -1, 1, 1]) * SUPPORT_CELLS
        spans = (spans + np.array([0, 0, 1, 1])).clip(0, region[2:] * 2)
        near = np.flatnonzero((spans[:, :2] < spans[:, 2:]).all(axis=1)).tolist()
        near = [nth for nth in near if where is None or where[slice(*spans[nth, 1::2]), slice(*spans[nth, ::2])].any()]
        self._registry.wake_near(boxes[near])
        self._prepared = False

    def _put(self, body: Body) -> None:
        self._registry.put(
            moved(replace(body, asleep=False, support=None), body.x, body.y, body.angle, body.vx, body.vy, body.spin)
        )
        self._prepared = False

    def _rouse(self, name: str) -> None:
        """Unlike a push, it is safe in the middle of a step."""
        if body := self.get(name):
            self._registry.wake([body])
            self._prepared = False
            if self._motion:
                self._motion.stir(name)

    def _withdraw(self, name: str) -> None:
        self._registry.wake_near(broad_phase.boxes_of([self._registry.bodies[name]]))
        self._prepared = False
        if self._motion:
            self._motion.discard(name)

    # Keeping up with the world

    def notice_terrain(self) -> list[Change]:
        """Takes what has changed in the terrain since the last call. That is after every edit and in every tick."""
        changes = self.terrain.take_changes()
        for change in changes:
            if self._motion:
                self._motion.outdate(change.chunk)
            if self._world.tick and len(self._registry.bodies) > self._registry.awake_count:
                self.wake(chunk_region(change.chunk), change.altered)
            self._prepared = False
        if changes and self.joints:
            self.joints.notice_terrain()
        return changes

    def notice_edit(self) -> None:
        self.notice_terrain()
        self.erasures.clear()

    def notice_settings(self, before: Settings) -> None:
        if _physics(before) != _physics(self._world.settings):
            self._motion = None
            if self._world.tick:
                self._registry.wake(self._registry.sleepers()[0])

    def prepare(self, shaping: ColliderOptions) -> None:
        """Builds the colliders that this tick's step needs."""
        if motion := self._start(shaping):
            self.rebuilt_chunks += motion.prepare(self.loads.with_forces(self._forces))
            self._prepared = True

    def intruders(self, shaping: ColliderOptions) -> Iterable[Body]:
        """The bodies that may overlap terrain by more than a collision allows, which a rule may `hold`."""
        return motion.intruders() if (motion := self._start(shaping)) else ()

    def hold(self, name: str, dx: float, dy: float) -> None:
        """Moves one of the `intruders` through everything, and stops it. It sits this tick's step out."""
        body = self._registry.bodies[name]
        self._put(replace(body, x=body.x + dx, y=body.y + dy, vx=0.0, vy=0.0, spin=0.0))
        if self._motion:
            self._motion.hold(name)

    def step(self) -> None:
        """Moves the bodies on by one tick."""
        self._shown = self._motion
        if self._motion:
            forces = self.loads.with_forces(self._forces)
            if not self._prepared:
                self.rebuilt_chunks += self._motion.prepare(forces)
            self._motion.run(forces, self.loads)
            if not self.moving or (self._world.tick + 1) % REBUILD_TICKS == 0:
                self._motion = None
        self.loads = Loads()
        self._forces.clear()
        self.erasures.clear()

    def _start(self, shaping: ColliderOptions) -> Motion | None:
        self.notice_terrain()
        if self._world.tick == 0:  # building wakes nothing, so that folding it into the start changes nothing
            self._registry.wake(self._registry.sleepers()[0])
            self.joints.begin()
        if self._motion is None and self.moving:
            self._motion = Motion(self._world, self._registry, self.joints, shaping)
        return self._motion


def _torque(body: Body, push: Point, at: Point | None) -> float:
    return (at[0] - body.x) * push[1] - (at[1] - body.y) * push[0] if at else 0.0


def _physics(settings: Settings) -> tuple[object, ...]:
    """The settings that a space is built from, or that decide what holds a body up."""
    versions = settings.versions["collider"], settings.versions["coupling"]
    return settings.gravity, settings.edges, id(settings.materials), versions, settings.tuning("collider")
