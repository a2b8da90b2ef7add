"""Moves the bodies that are awake, and tells when they have come to rest."""

import math
from collections.abc import Mapping, Sequence

import numpy as np

from sim.actors.actor import Host
from sim.actors.bodies import broad_phase, crowding
from sim.actors.bodies.body import Body
from sim.actors.bodies.colliders import Chunk, ColliderOptions, chunks_in
from sim.actors.bodies.edges import confined, edges_passed
from sim.actors.bodies.joints import Joints
from sim.actors.bodies.loads import Loads
from sim.actors.bodies.registry import BodyRegistry
from sim.actors.bodies.space import Force, Space, moved
from sim.base.units import TICKS_PER_SECOND
from sim.cells.grid import CHUNK, KIND_MASK, STATIC

REST_TICKS = 30

_REST_CELLS = 0.1
_LEG_CELLS = 8
_CROWDED = f"Some bodies wait for room to move: at most {crowding.MAX_OVERLAPS:,} pairs can lie inside each other."


class Motion:
    """All that is known about moving bodies beyond their plain data. It is thrown away at every rebuild."""

    def __init__(self, world: Host, registry: BodyRegistry, joints: Joints, shaping: ColliderOptions) -> None:
        self._world, self._registry, self._joints = world, registry, joints
        self.space = Space(world, shaping)
        self._held: set[str] = set()  # bodies that a rule has moved this tick, which are kept out of the space
        self._rewritten: set[Chunk] = set()  # since the last tick
        self._rests: dict[str, tuple[Body, int]] = {}  # where each body has stayed, and since which tick
        self._legs, self._travel = 1, 0.0
        # Under weak gravity, the top of a throw must not pass for rest.
        self._rest_cells = min(_REST_CELLS, world.settings.gravity / 100 or _REST_CELLS)
        self._rest_speed = world.settings.gravity / TICKS_PER_SECOND / 2 or _REST_CELLS  # too slow for a fall

    def discard(self, name: str) -> None:
        self.space.discard(name)
        self._rests.pop(name, None)

    def redirect(self, body: Body) -> None:
        self.space.write(body)
        self._rests.pop(body.name, None)

    def stir(self, name: str) -> None:
        """Starts its wait for sleep afresh."""
        self._rests.pop(name, None)

    def outdate(self, chunk: Chunk) -> None:
        self.space.static_shapes.outdate(chunk)
        self._rewritten.add(chunk)

    def intruders(self) -> list[Body]:
        """The free bodies that are new to the space, pressed into terrain, or where terrain may have been painted."""
        awake = self._registry.awake()
        return [
            body
            for body in ([body for body in awake if not self._joints.on(body.name)] if self._joints else awake)
            if body.name not in self.space
            or self._centred_in_terrain(body)
            or (self._rewritten and not self._rewritten.isdisjoint(chunks_in(body.bounds)))
        ]

    def hold(self, name: str) -> None:
        self.discard(name)
        self._held.add(name)

    def prepare(self, forces: Mapping[str, Force]) -> int:
        """Readies the space for a tick, and counts the chunks that were rebuilt.

        A fast tick is run in several legs, so that what lies ahead can be fetched a short way at a time.
        """
        speed = self._top_speed(forces)
        self._legs = min(max(math.ceil(speed / TICKS_PER_SECOND / _LEG_CELLS), 1), 16)
        return self._look_ahead(speed)

    def run(self, forces: Mapping[str, Force], loads: Loads) -> None:
        for leg in range(self._legs):
            if leg:
                self._look_ahead(self._top_speed(forces))
            if self._joints or self.space.constraints:
                self.space.join(self._joints.by_key)
            self.space.advance(TICKS_PER_SECOND * self._legs, self._travel, forces, loads.beds)
            for body in self._registry.awake():
                if body.name in self.space:
                    self._keep(self.space.read(body))
        if self._joints:
            self._joints.bear(self.space.constraints.take_forces())
            for name in self._joints.driving():
                self.stir(name)
        self._sleep(loads.supports)
        self._held.clear()
        self._rewritten.clear()

    def _centred_in_terrain(self, body: Body) -> bool:
        (width, height), state = self._world.size, self._world.cells.state
        return (
            0 <= body.x < width and 0 <= body.y < height and state.item(int(body.y), int(body.x)) & KIND_MASK == STATIC
        )

    def _top_speed(self, forces: Mapping[str, Force]) -> float:
        speed, materials = 0.0, self._world.settings.materials
        for body in self._registry.awake():
            own = math.hypot(body.vx, body.vy) + (0 if body.radius else abs(body.spin) * body.reach)
            if force := forces.get(body.name):
                own += math.hypot(force.x, force.y) / body.mass(materials) / TICKS_PER_SECOND
            speed = max(speed, own)
        return speed + self._world.settings.gravity / TICKS_PER_SECOND

    def _look_ahead(self, speed: float) -> int:
        """Wakes the sleepers that could be hit in a leg, and loads the terrain. What is hit can go twice as far."""
        self._travel = min(speed / (TICKS_PER_SECOND * self._legs), CHUNK)
        self._registry.wake_near(broad_phase.boxes_of(self._registry.awake(), self._travel))
        while sleepers := self._joined_to(self._registry.awake(), self._registry.sleepers()[0]) if self._joints else ():
            self._registry.wake_near(broad_phase.boxes_of(sleepers, self._travel))
        free = self._admit([body for body in self._registry.awake() if body.name not in self._held])
        boxes = broad_phase.boxes_of(free, 2 * self._travel + 1)
        self.space.brace(free, boxes, self._travel)
        return self.space.static_shapes.load(self._chunks_under(boxes))

    def _joined_to(self, bodies: Sequence[Body], among: Sequence[Body]) -> list[Body]:
        names = self._joints.partners(body.name for body in bodies)
        return [body for body in among if body.name in names]

    def _admit(self, bodies: list[Body]) -> list[Body]:
        """Adds to the space those that it has room for, and returns those that are in it."""
        if not (new := [body for body in bodies if body.name not in self.space]):
            return bodies
        queue = [body for body in bodies if body.name in self.space] + new
        members = len(queue) - len(new)
        for body, admitted in zip(
            new, crowding.admitted(queue, broad_phase.boxes_of(queue), members)[members:], strict=True
        ):
            if admitted:
                self.space.add(body)
            else:
                self._world.notify(_CROWDED)
        return [body for body in bodies if body.name in self.space]

    def _chunks_under(self, boxes: broad_phase.Boxes) -> set[Chunk]:
        rows, columns = self._world.cells.grid.touched.shape
        spans = np.clip(boxes // CHUNK, 0, [columns - 1, rows - 1] * 2).astype(np.int64).tolist()
        return {
            (column, row)
            for left, top, right, bottom in set(map(tuple, spans))
            for row in range(top, bottom + 1)
            for column in range(left, right + 1)
        }

    def _keep(self, body: Body) -> None:
        """Records a body's new state, unless it has left the world."""
        before = self._registry.bodies[body.name].box
        self._registry.put(body)
        if not (passed := edges_passed(self._world, body.box)):
            return
        if passed == {"closed"} and not edges_passed(self._world, before):
            self._registry.put(body := confined(self._world, body))
            self.space.write(body)
            return
        if passed == {"closed"}:  # only an edit puts it there, as when the world is cropped
            self._world.notify("A body that was put outside the world is gone.")
        self.discard(body.name)
        self._joints.release(body.name)
        self._registry.remove(body.name)

    def _sleep(self, supports: Mapping[str, Sequence[float]]) -> None:
        """Bodies fall asleep together, once all that touch or are joined have stayed put."""
        still: list[Body] = []
        restless: list[Body] = []
        for body in self._registry.awake():
            (still if self._has_rested(body) else restless).append(body)
        while still and restless:
            near = broad_phase.reached(broad_phase.boxes_of(restless, self._travel), broad_phase.boxes_of(still))
            touched = [still[nth] for nth in near]
            joined = self._joined_to(restless + touched, still) if self._joints else []
            disturbed = {body.name for body in touched + joined}
            still, restless = [body for body in still if body.name not in disturbed], joined
        for body in still:
            self.discard(body.name)
            self._registry.put_to_sleep(moved(body, body.x, body.y, body.angle, 0, 0, 0), supports.get(body.name))

    def _has_rested(self, body: Body) -> bool:
        """It goes by distance rather than speed, so that a jittering pile sleeps too."""
        was, since = self._rests.setdefault(body.name, (body, self._world.tick))
        if math.hypot(body.x - was.x, body.y - was.y) + abs(body.angle - was.angle) * body.reach > self._rest_cells:
            self._rests[body.name] = body, self._world.tick
            return False
        return self._world.tick - since >= REST_TICKS and math.hypot(body.vx, body.vy) < self._rest_speed
