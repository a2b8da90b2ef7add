"""Requests that change objects. Each is one step of undo, and one that is refused changes nothing."""

from collections.abc import Mapping, Sequence
from operator import is_
from typing import Any

from msgspec.structs import replace

from editor.model.gestures import Gesture
from editor.worker.session import Session
from scenes.objects import changing
from scenes.objects.affine import Affine
from scenes.objects.copying import copies, descriptions, taken_names
from scenes.objects.linking import linked
from scenes.objects.listing import ObjectId, Objects, SceneObject
from sim.base.units import Cell
from sim.edits.edit import Edit, revised
from sim.engine.triggers import Trigger


def move(session: Session, ids: Sequence[ObjectId], transform: Affine, verb: str) -> None:
    if chosen := _objects(session).chosen(ids):
        apply_log(session, _label(verb, chosen), changing.moved(session.document.timeline, chosen, transform))


def delete(session: Session, ids: Sequence[ObjectId]) -> None:
    if chosen := _objects(session).chosen(ids):
        apply_log(session, _label("Delete", chosen), changing.deleted(session.document.timeline, chosen))


def duplicate(session: Session, ids: Sequence[ObjectId], transform: Affine) -> list[ObjectId]:
    """Returns the copies."""
    objects = _objects(session)
    chosen = objects.chosen(ids)
    taken = taken_names(session.document.timeline)
    made = copies(descriptions(objects.with_joints(chosen)), transform, taken, session.world.settings.materials)
    return add(session, made, _label("Duplicate", chosen)) if made else []


def add(session: Session, edits: Sequence[Edit], label: str) -> list[ObjectId]:
    """Returns the new objects."""
    timeline, before = session.document.timeline, _objects(session)
    apply_log(session, label, changing.added(timeline, edits))
    old, after = {*before.ids, *(id(each.edit) for each in before.logged)}, _objects(session)
    logged = [each.id for each in after.logged if id(each.edit) not in old]
    return [each for each in after.ids if each.kind in ("body", "joint") and each not in old] + logged


def change(session: Session, which: ObjectId, fields: Mapping[str, Any]) -> list[ObjectId]:
    """Returns the object, which a new name or tick can give another id."""
    document, objects = session.document, _objects(session)
    if (old := objects.get(which)) is None:
        return []
    log, label = changing.edited(document.timeline, old, fields), f"Change {old.name}"
    if "name" in fields:
        document.rewrite(label, log, checks=changing.renamed_checks(document.scene.checks, old, fields["name"]))
    else:
        apply_log(session, label, log)
    if isinstance(which.key, str):
        return [which._replace(key=fields.get("name", which.key))]
    kept = {id(each.edit) for each in objects.logged}
    return [each.id for each in _objects(session).logged if id(each.edit) not in kept and each.id.kind == which.kind][
        :1
    ]


def extend_trigger(session: Session, which: ObjectId, actions: Sequence[Edit]) -> None:
    if (old := _objects(session).get(which)) and isinstance(old.edit, Trigger):
        new = changing.with_fields(old.edit, {"do": [*old.edit.do, *(replace(each, tick=0) for each in actions)]})
        apply_log(session, f"Record for {old.name}", changing.changed(session.document.timeline, [(old, new)]))


def link(session: Session, which: ObjectId, target: ObjectId | Cell, stop: bool) -> None:
    if trigger := _objects(session).get(which):
        apply_log(session, f"Link {trigger.name}", linked(session.document.timeline, trigger, target, stop))


def _objects(session: Session) -> Objects:
    return Objects.of(session.document.timeline)


def _label(verb: str, chosen: Sequence[SceneObject]) -> str:
    return f"{verb} {chosen[0].name}" if len(chosen) == 1 else f"{verb} {len(chosen):,} objects"


def apply_log(session: Session, label: str, log: Sequence[Edit]) -> None:
    """Edits that are only added are made as a tool's are, so that Reset asks about them."""
    timeline = session.document.timeline
    old, first, added = timeline.edits, timeline.applied, len(log) - len(timeline.edits)
    if added <= 0 or not all(map(is_, old, [*log[:first], *log[first + added :]])):
        session.document.rewrite(label, log)
        return
    new, gesture = log[first : first + added], Gesture.named(label)
    revised(timeline.world.settings, new)
    for edit in new:
        session.edit(edit, gesture)
