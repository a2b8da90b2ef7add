"""A start, a log of edits, and a world somewhere along them."""

import weakref
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from msgspec.structs import replace

from sim.actors.bodies.bodies import REBUILD_TICKS
from sim.actors.bodies.naming import names_debris
from sim.base.errors import InputError
from sim.base.limits import MAX_TICK
from sim.base.references import references
from sim.cells.thread_pool import SweepThreadPool
from sim.edits.edit import Edit
from sim.engine import snapshot, triggers
from sim.engine.card.accelerator import Accelerator, Explain
from sim.engine.card.device import Device
from sim.engine.editing import apply_edit
from sim.engine.keyframes import Keyframe, Keyframes
from sim.engine.log import Log
from sim.engine.snapshot import Snapshot
from sim.engine.tick import advance
from sim.jit.clock import now
from sim.model.look import Look
from sim.model.settings import Settings
from sim.world.scenery import Scenery
from sim.world.world import World

_BUILD_EDITS_A_KEYFRAME = 200
_LONGEST_REPLAY_SECONDS = 0.25  # a busy world gets extra keyframes, so that going back is never slow


class Timeline:
    """The world always includes every edit up to its tick, and is exactly what a run from the start would give.

    Going back replaces `world` with a new object. On a graphics card, ask for `world` anew after each step.
    """

    unread_world: World
    """`world` without waiting for the card: its tick, settings and timings are current, and its cells may not be."""

    def __init__(
        self,
        size: tuple[int, int],
        settings: Settings,
        start: Snapshot | None = None,
        edits: Iterable[Edit] = (),
        *,
        resume: tuple[Snapshot, int] | None = None,
        threads: int | None = None,
        look: Look | None = None,
    ) -> None:
        """`resume` is a snapshot to begin from, with the number of edits that it includes."""
        self.size = size
        self.start = Keyframe(start or Snapshot(), settings, 0)
        self.edits = Log().replaced(edits)
        self.keyframes = Keyframes(self.start)
        self.recording = True  # off, stepping takes no keyframes, and going back replays from further away
        self.sweep_pool = SweepThreadPool(threads)
        self.accelerator: Accelerator | None = None
        self.applied = 0
        self.scenery = Scenery(look, weakref.ref(self))
        self.broken = False  # whether an error has left a tick half done
        self._replay_seconds = 0.0  # the cost of the ticks since the last keyframe
        self._recorded: Snapshot | None = None  # what the world was last saved as or restored from
        self._whole_run = resume is None  # whether it has seen every body that there has been
        self._body_names: set[str] = set()  # handed from world to world, so that a rewind forgets none
        first = self.start
        if resume:
            settings = triggers.settings_after(
                settings, islice(self.edits.stream(), resume[1]), resume[0].actors.triggers
            )
            self.keyframes.add(first := Keyframe(resume[0], settings, resume[1]))
        self._restore(first)

    @property
    def tick(self) -> int:
        return self.unread_world.tick

    @property
    def world(self) -> World:
        if self.accelerator:
            self.accelerator.read(self.unread_world)
        return self.unread_world

    @property
    def later(self) -> list[Edit]:
        """The edits that are still to come."""
        return self.edits[self.applied :]

    def use_device(self, device: Device | None, explain: Explain | None = None) -> None:
        """Runs ticks on a graphics card from now on, as far as the world allows. It changes no result."""
        if device is not (self.accelerator.device if self.accelerator else None):
            self._leave_card()
            self.accelerator = Accelerator(device, explain) if device else None

    def step(self) -> None:
        if self.tick >= MAX_TICK:
            raise InputError(f"a scene runs for at most {MAX_TICK:,} ticks")
        if self.recording and (self.tick % REBUILD_TICKS == 0 or self._replay_seconds > _LONGEST_REPLAY_SECONDS):
            self.keyframe()
            self._replay_seconds = 0.0
        start = now()
        self.broken = True
        world = self.unread_world
        if not (self.accelerator and self.accelerator.advance(world)):
            advance(world)
        if world.settings.triggers:
            triggers.fire(world)
        self._catch_up()
        self.broken = False
        self._replay_seconds += now() - start

    def seek(self, tick: int) -> None:
        for _ in self.seeking(tick):
            pass

    def seeking(self, tick: int) -> Iterator[int]:
        """Goes to a tick, forward or back, and yields each tick that is replayed on the way."""
        nearest = self.keyframes.latest(tick, self.count_until(tick))
        if tick < self.tick or nearest.snapshot.tick > self.tick + REBUILD_TICKS:
            self._restore(nearest)
        while self.tick < tick:
            self.step()
            yield self.tick

    def add(self, edit: Edit, note: Any = None) -> Edit:
        """Makes an edit at the present tick, and returns it as it is logged. Later edits stay."""
        edit = replace(edit, tick=self.tick)
        edit.require(self.world)
        if self.recording and self.tick == 0 and self.applied % _BUILD_EDITS_A_KEYFRAME == 0:
            self.keyframe()
        self._apply(edit)
        self.edits = self.edits.inserted(self.applied, edit, note)
        self.keyframes.keep_valid(self.edits, self.applied)
        self.applied += 1
        return edit

    def rewrite(self, edits: Iterable[Edit], tick: int) -> None:
        """Replaces the log. The world ends at or before `tick`; `seek` takes it the rest of the way."""
        old, self.edits = self.edits, self.edits.replaced(edits)
        unchanged = old.shared_length(self.edits)
        self.keyframes.keep_valid(self.edits, unchanged)
        if tick < self.tick or unchanged < self.applied or self.count_until(self.tick - 1) > self.applied:
            self._restore(self.keyframes.latest(tick, self.count_until(tick)))
        self._catch_up()

    def restart(self) -> None:
        """Returns to tick 0 and forgets every keyframe, for when a rule's code has changed."""
        self.keyframes = Keyframes(self.start, self.keyframes.cap)
        self._restore(self.start)

    def repair(self) -> None:
        """Replaces a world that an error has left half changed."""
        tick, self.broken = self.tick, False
        self._restore(self.keyframes.latest(tick, self.applied))
        self.seek(tick)

    def count_until(self, tick: int) -> int:
        """How many edits apply at or before a tick."""
        return self.edits.count_until(tick)

    def keyframe(self) -> Keyframe:
        """The latest keyframe that leads exactly to the present, taken now if the bodies allow it."""
        latest = self.keyframes.latest(self.tick, self.applied)
        if latest.position != (self.tick, self.applied) and self.world.bodies.restorable:
            self.keyframes.add(latest := Keyframe(self.present(), self.world.settings, self.applied))
        return latest

    def present(self) -> Snapshot:
        self._recorded = snapshot.take(self.world, self._recorded)
        return self._recorded

    def built(self) -> Keyframe:
        """The world at tick 0, with every edit of that tick."""
        if self.tick == 0:
            return Keyframe(self.present(), self.world.settings, self.applied)
        latest = self.keyframes.latest(0, self.count_until(0))
        return latest if latest.applied == self.count_until(0) else self.branch(0).built()

    def branch(self, tick: int) -> "Timeline":
        """Another timeline on the same start and log, at any tick. It shares this one's threads."""
        nearest, start = self.keyframes.latest(tick, self.count_until(tick)), self.start
        other = Timeline(
            self.size, start.settings, start.snapshot, self.edits, resume=(nearest.snapshot, nearest.applied)
        )
        other.sweep_pool, other.scenery.look = self.sweep_pool, self.scenery.look
        other.world.core.use_pool(self.sweep_pool)
        other.seek(tick)
        return other

    def close(self) -> None:
        self.use_device(None)
        self.sweep_pool.close()

    def ingredients(self) -> tuple[object, ...]:
        """What tick 0 is made from. It is the same for as long as each of them is the same object."""
        return self.start, *self.edits[: self.count_until(0)]

    def _leave_card(self) -> None:
        if self.accelerator:
            self.accelerator.read(self.unread_world)
            self.accelerator.forget()

    def _restore(self, keyframe: Keyframe) -> None:
        world = World(self.size, keyframe.settings, self.sweep_pool)
        snapshot.restore(world, keyframe.snapshot)
        world.scenery = self.scenery
        world.bodies.known_names.update(self._body_names)
        self._body_names = world.bodies.known_names
        if self.accelerator:
            self.accelerator.forget()
        self.unread_world, self.applied, self._recorded = world, keyframe.applied, keyframe.snapshot
        self._catch_up()

    def _catch_up(self) -> None:
        for nth in range(self.applied, self.count_until(self.tick)):
            self._apply(self.edits[nth])
            self.applied = nth + 1

    def _apply(self, edit: Edit) -> None:
        """Any other body's name is checked when a scene is read."""
        self._leave_card()
        apply_edit(self.world, edit)
        for place, _, name in references(edit) if self._whole_run else ():
            if place == ".body" and name not in self._body_names and names_debris(name):
                cause = f"it names {name!r}, and no such piece has been cut loose by then"
                self.world.notify(f"An edit does nothing: {cause}.")
