"""What a trigger does to the thing that it is linked to: whatever is most likely wanted of it."""

from msgspec.structs import replace

from scenes.objects.changing import Change, changed
from scenes.objects.copying import own_name
from scenes.objects.listing import ObjectId, Objects, SceneObject
from sim.actors.bodies.joint import Motor
from sim.actors.bodies.naming import Names
from sim.base.errors import InputError
from sim.base.units import Cell
from sim.edits.blast import Blast
from sim.edits.bodies import AddBody, RemoveBody
from sim.edits.copying import Fill
from sim.edits.edit import Edit
from sim.edits.fixtures import Drain, Emitter, Switch
from sim.edits.holding import ReleaseBody
from sim.edits.joints import AddJoint, CutJoint, SetMotor
from sim.engine.timeline import Timeline
from sim.measures.queries import material_at

USUAL_SPEEDS = {"hinge": 2.0, "slider": 30.0, "rope": 30.0}


def linked(timeline: Timeline, trigger: SceneObject, target: ObjectId | Cell, stop: bool) -> list[Edit]:
    """The log in which the trigger starts its target, which waits until then. With `stop`, it stops it instead."""
    objects, changes = Objects.of(timeline), list[Change]()
    if not isinstance(target, ObjectId):
        action = _removal(timeline, target)
    elif found := objects.get(_driver(objects, target)):
        action, waiting = _action(objects, found.edit, stop)
        changes += [(found, waiting)] if waiting is not found.edit else []
    else:
        raise InputError("that object has gone")
    actions = (*getattr(trigger.edit, "do", ()), action)
    return changed(timeline, [*changes, (trigger, replace(trigger.edit, do=actions))])


def _removal(timeline: Timeline, cell: Cell) -> Edit:
    material = material_at(timeline.world, cell)
    if material is None or timeline.world.settings.materials[material].kind != "static":
        raise InputError("a link ends on a joint, a body, an emitter, a drain, a charge or terrain")
    return Fill(material="air", at=cell, over=material)


def _driver(objects: Objects, target: ObjectId) -> ObjectId:
    """A body is moved through its motor, if it has one."""
    own = (joint for joint, *_ in objects.joints if target == ("body", joint.body))
    return next((ObjectId("joint", joint.name) for joint in own if joint.motor or joint.kind == "slider"), target)


def _action(objects: Objects, edit: Edit, stop: bool) -> tuple[Edit, Edit | None]:
    """With what the target becomes."""
    match edit:
        case AddJoint(name=name, motor=motor) if motor or edit.kind == "slider":
            speed = 0.0 if stop else (motor and motor.speed) or USUAL_SPEEDS[edit.kind]
            return SetMotor(joint=name, speed=speed), edit if stop else replace(
                edit, motor=Motor(0.0, motor.force if motor else None)
            )
        case AddJoint(name=name):
            return CutJoint(joint=name), edit
        case AddBody(name=name, held=held):
            return ReleaseBody(body=name) if held else RemoveBody(body=name), edit
        case Emitter() | Drain():
            taken = Names(own_name(each.edit)[1].casefold() for each in objects.logged)
            name = edit.name or taken.unused("tap" if isinstance(edit, Emitter) else "drain")
            return Switch(source=name, on=not stop), replace(edit, name=name, until=edit.until if stop else 0)
        case Blast():
            return replace(edit, tick=0), None
    raise InputError("a trigger can do nothing to that")
