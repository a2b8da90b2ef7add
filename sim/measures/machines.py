"""Measures of joints and triggers, and of what has entered an area."""

from sim.actors.bodies.body import Body
from sim.actors.bodies.raster import covered
from sim.base.units import Region
from sim.measures.subject import Subject
from sim.world.world import World


def joint_force(world: World, subject: Subject) -> float | None:
    return joint.force if (joint := world.bodies.joints.get(subject.joint or "")) else None


def joint_intact(world: World, subject: Subject) -> int:
    return int(world.bodies.joints.get(subject.joint or "") is not None)


def trigger_count(world: World, subject: Subject) -> int | None:
    name = subject.trigger or ""
    return world.triggers.watch(name).count if name.casefold() in world.settings.triggers else None


def player_inside(world: World, subject: Subject) -> int:
    player = world.playtest.state.player
    return int(player is not None and not world.playtest.box(player).clipped(_area(world, subject)).empty)


def body_inside(world: World, subject: Subject) -> int:
    body = world.bodies.get(subject.body or "")
    return int(body is not None and _enters(body, _area(world, subject)))


def bodies_inside(world: World, subject: Subject) -> int:
    area = _area(world, subject)
    return sum(subject.material in (None, body.material) and _enters(body, area) for body in world.bodies.near(area))


def _area(world: World, subject: Subject) -> Region:
    return subject.region or world.cells.region


def _enters(body: Body, area: Region) -> bool:
    bounds = body.bounds
    return (part := bounds.clipped(area)) == bounds or bool(covered(body, part).any())


def player_health(world: World, _: Subject) -> float | None:
    return player.health if (player := world.playtest.state.player) else None
