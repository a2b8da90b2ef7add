"""The form for an object, or for one of a trigger's edits: which keys it shows, and in what units."""

import math
from collections.abc import Callable
from typing import Any

from msgspec import structs

from app.ui.record_form import RecordForm
from editor.tools.context import ToolContext
from scenes.objects.copying import own_name
from scenes.objects.linking import USUAL_SPEEDS
from sim.actors.bodies.joint import Motor
from sim.base.references import Refers
from sim.edits.blast import Blast
from sim.edits.bodies import AddBody
from sim.edits.edit import Edit
from sim.edits.fixtures import Drain, Emitter, Marker, Switch
from sim.edits.joints import KINDS_WITH, AddJoint, SetMotor
from sim.engine.triggers import Trigger

ChangeFields = Callable[[dict[str, Any]], Any]

_ANGLES = ("angle", "limits")  # shown in degrees
_KEYS: dict[type, tuple[str, ...]] = {
    Marker: ("name", "type", "at", "size"),
    Emitter: ("name", "material", "at", "size", "until"),
    Drain: ("name", "material", "at", "size", "until"),
    Blast: ("at", "radius", "tick"),
    Trigger: ("name", "delay", "repeat"),
    Switch: ("source", "on", "ticks"),
    SetMotor: ("joint", "speed", "force"),
}
_OF_ANY_EDIT = ("body", "joint", "material", "at", "size", "radius", "speed", "temperature")


def edit_form(edit: Edit, context: ToolContext, change: ChangeFields, timed: bool = True) -> RecordForm:
    """A trigger's edit is not `timed`, and so has no tick."""
    values = {key: getattr(edit, key) for key in _keys(edit) if timed or key != "tick"}
    values |= {key: _each(math.degrees, values[key]) for key in _ANGLES if key in values}
    speed = USUAL_SPEEDS.get(edit.kind, 0.0) if isinstance(edit, AddJoint) else 0.0
    return RecordForm(
        type(edit),
        values,
        context.materials,
        lambda key, value: change({key: _each(math.radians, value) if key in _ANGLES else value}),
        choices=name_choices(edit.refers, context),
        offers={"size": (8, 8), "limits": (-90, 90), "motor": Motor(speed)},
        units={"angle": "°", "limits": "°"},
    )


def name_choices(refers: Refers, context: ToolContext) -> dict[str, list[str]]:
    """For each key that names another object, the names that there are."""
    objects = context.objects
    named = [
        *(("body", body.name) for body in objects.bodies),
        *(("joint", placed.joint.name) for placed in objects.joints),
        *(own_name(each.edit) for each in objects.logged),
    ]
    kinds = {key: kind for key, kind in refers.items() if key != "name"}
    return {
        key: [*dict.fromkeys(name for alike, name in named if name and alike == kind)] for key, kind in kinds.items()
    }


def _keys(edit: Edit) -> tuple[str, ...]:
    if isinstance(edit, AddJoint):
        own = (key for key, kinds in KINDS_WITH.items() if edit.kind in kinds and key != "start")
        return "name", "body", "to", "at", *own, "breaks_at"
    if isinstance(edit, AddBody):
        shape = () if edit.sprite or edit.rows else ("radius" if edit.radius else "size", "material")
        return "name", *shape, "at", "angle", "velocity", "held"
    given = structs.asdict(edit)
    return _KEYS.get(type(edit)) or tuple(key for key in _OF_ANY_EDIT if given.get(key) is not None)


def _each(convert: Callable[[float], float], value: Any) -> Any:
    return [*map(convert, value)] if isinstance(value, list | tuple) else value and convert(value)
