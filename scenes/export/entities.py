"""What a level has for the game to act on, apart from markers: joints, emitters, drains, charges and triggers."""

from typing import Any, NamedTuple, cast

import msgspec

from scenes.objects.listing import joint_edit, points_of
from sim.base.units import Point
from sim.edits.blast import Blast
from sim.edits.edit import Edit
from sim.edits.fixtures import Drain, Emitter
from sim.edits.joints import AddJoint
from sim.engine.triggers import Trigger, triggers_of
from sim.world.world import World

Rectangle = tuple[float, float, float, float]


class Fixture(NamedTuple):
    kind: str
    name: str
    area: Rectangle | None
    keys: dict[str, Any]  # as in a scene file


def joints_of(world: World) -> list[AddJoint]:
    """Each with its points where they are now."""
    return [*map(joint_edit, world.bodies.joints.placed())]


def fixtures_of(world: World) -> list[Fixture]:
    """An emitter's `until` counts from now. A trigger that has fired for the only time is left out."""
    sources = cast(list[Emitter | Drain], list(world.settings.sources))
    live = (msgspec.structs.replace(each, until=each.until and max(each.until - world.tick, 0)) for each in sources)
    triggers = triggers_of(world.settings).values()
    armed = (each for each in triggers if each.repeat or not world.triggers.watch(each.name).count)
    charges = (Blast(at=each.at, radius=each.radius) for each in world.blasts.charges)
    return [*map(_fixture, (*live, *charges, *armed))]


def keys_of(edit: Edit) -> dict[str, Any]:
    return {key: value for key, value in msgspec.to_builtins(edit).items() if key not in ("op", "tick")}


def _fixture(edit: Emitter | Drain | Blast | Trigger) -> Fixture:
    corners: list[Point] = points_of(edit)
    area = (*corners[0], corners[2][0] - corners[0][0], corners[2][1] - corners[0][1]) if corners[2:] else None
    if isinstance(edit, Blast):
        return Fixture("charge", "", area, keys_of(edit))
    size = {} if isinstance(edit, Trigger) else {"size": edit.size}
    return Fixture(str(edit.__struct_config__.tag), edit.name, area, keys_of(edit) | size)
