"""Copies objects, as edits that can be made in this scene or in another."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

from msgspec.structs import replace

from scenes.objects.affine import Affine
from scenes.objects.listing import ObjectEdit, SceneObject
from scenes.objects.transforming import transformed
from sim.actors.bodies.body import Body
from sim.actors.bodies.joint import Joint
from sim.actors.bodies.naming import Names, stem_of
from sim.base.references import renamed
from sim.edits.blast import Blast
from sim.edits.bodies import AddBody
from sim.edits.detach import Detach
from sim.edits.edit import Edit
from sim.edits.joints import AddJoint, SetMotor
from sim.engine.timeline import Timeline
from sim.engine.triggers import Trigger
from sim.model.materials import MaterialTable


def descriptions(objects: Iterable[SceneObject]) -> list[ObjectEdit]:
    """What a clipboard or a prefab keeps: bodies first, at tick 0, and no joint without its bodies."""
    edits = sorted((each.edit for each in objects), key=lambda edit: not isinstance(edit, AddBody))
    bodies = {None, *(edit.name for edit in edits if isinstance(edit, AddBody))}
    whole = (edit for edit in edits if not isinstance(edit, AddJoint) or {edit.body, edit.to} <= bodies)
    return [replace(edit, tick=0) for edit in whole]


def copies(edits: Sequence[Edit], transform: Affine, beside: Iterable[Edit], materials: MaterialTable) -> list[Edit]:
    """The edits, transformed, under names that are free `beside` a scene's.

    A name of one of the edits follows it. Any other is kept, and so means an object of the scene.
    """
    taken: defaultdict[str, set[str]] = defaultdict(set)
    for kind, name in map(own_name, beside):
        taken[kind].add(name.casefold())
    fresh: dict[tuple[str, str], str] = {}
    for kind, name in map(own_name, edits):
        if name and (kind, name.casefold()) not in fresh:
            fresh[kind, name.casefold()] = new = _unused(name, taken[kind])
            taken[kind].add(new.casefold())

    def rename(kind: str, name: str) -> str:
        return fresh.get((kind, name.casefold()), name)

    made = (renamed(edit, rename) for edit in transformed_together(edits, transform, materials))
    return [
        replace(edit, name=rename("body", edit.name)) if isinstance(edit, AddBody | Detach) else edit for edit in made
    ]


def named_in(bodies: Iterable[Body], joints: Iterable[Joint]) -> list[Edit]:
    """An edit that has the name of each body and joint."""
    return [
        *(AddBody(name=body.name, shape="ball", at=(0, 0)) for body in bodies),
        *(AddJoint(name=joint.name, kind=joint.kind, body=joint.body, at=(0, 0)) for joint in joints),
    ]


def taken_names(timeline: Timeline) -> list[Edit]:
    """An edit for each name that a run has now, or that its log gives."""
    bodies = timeline.world.bodies
    return [*named_in(bodies.all(), bodies.joints.by_key.values()), *timeline.edits]


def transformed_together(edits: Sequence[Edit], transform: Affine, materials: MaterialTable) -> list[Edit]:
    """In a mirror, a trigger also turns the other way each hinge that is among the edits."""
    hinges = {edit.name.casefold() for edit in edits if isinstance(edit, AddJoint) and edit.kind == "hinge"}
    moved = [transformed(edit, transform, materials) for edit in edits]
    return [_reversed(edit, hinges) for edit in moved] if transform.mirrors else moved


def own_name(edit: Edit) -> tuple[str, str]:
    """The kind of name that an object has, as in `refers`, and that name. It may be empty."""
    if isinstance(edit, ObjectEdit | Detach) and not isinstance(edit, Blast):
        return edit.refers.get("name", "body"), edit.name
    return "", ""


def _unused(name: str, taken: Collection[str]) -> str:
    if name.casefold() not in taken:
        return name
    stem = (stem_of(name) or name)[:900]
    number = Names([*taken, f"{stem.casefold()} 1"]).unused(stem.casefold()).rpartition(" ")[2]
    return f"{stem} {number}"


def _reversed(edit: Edit, hinges: Collection[str]) -> Edit:
    if isinstance(edit, Trigger):
        return replace(edit, do=tuple(_reversed(each, hinges) for each in edit.do))
    return replace(edit, speed=-edit.speed) if isinstance(edit, SetMotor) and edit.joint.casefold() in hinges else edit
