"""Changes a scene's objects. Each function returns the new log, and leaves the timeline as it is.

A body or a joint changes from the present tick on, by a further edit. Any other object changes for the whole run.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from scenes.model.checks import Check
from scenes.objects.affine import Affine
from scenes.objects.copying import own_name, transformed_together
from scenes.objects.listing import ObjectEdit, Objects, SceneObject
from sim.base.errors import InputError
from sim.base.references import renamed
from sim.base.validation import convert
from sim.edits.bodies import AddBody, MoveBody, RemoveBody
from sim.edits.edit import Edit
from sim.edits.joints import AddJoint, CutJoint
from sim.engine.timeline import Timeline

Change = tuple[SceneObject, Edit | None]
"""An object, and its new description, or None to delete it."""


def added(timeline: Timeline, edits: Iterable[Edit]) -> list[Edit]:
    """With more edits at the present tick."""
    made = (replace(edit, tick=timeline.tick) for edit in edits)
    return [*timeline.edits[: timeline.applied], *made, *timeline.edits[timeline.applied :]]


def deleted(timeline: Timeline, objects: Iterable[SceneObject], after: Iterable[Edit] = ()) -> list[Edit]:
    return changed(timeline, [(each, None) for each in objects], after)


def moved(
    timeline: Timeline, objects: Sequence[SceneObject], transform: Affine, after: Iterable[Edit] = ()
) -> list[Edit]:
    """Joints go with their bodies, and a rope or a spring with one end left behind keeps its slack."""
    scene, materials = Objects.of(timeline), timeline.world.settings.materials
    together = scene.with_joints(objects)
    edits = transformed_together([each.edit for each in together], transform, materials)
    changes: list[Change] = list(zip(together, edits, strict=True))
    ids, bodies = {each.id for each in together}, {each.id.key for each in together if each.id.kind == "body"}
    chosen = {each.id for each in objects}
    for each in scene.chosen(which for which in scene.ids if which.kind == "joint" and which not in chosen):
        if isinstance(joint := each.edit, AddJoint) and (ends := (joint.body in bodies, joint.to in bodies)) != (0, 0):
            if joint.length is not None and joint.end and not all(ends):
                changes = [change for change in changes if change[0].id != each.id]
                changes.append((each, _stretched(joint, joint.end, ends[0], transform)))
            elif each.id not in ids:
                changes.append((each, transformed_together([joint], transform, materials)[0] if ends[0] else joint))
    return changed(timeline, changes, after)


def edited(timeline: Timeline, old: SceneObject, fields: Mapping[str, Any]) -> list[Edit]:
    """Changes some of an object's keys, which are given as in a file."""
    new = with_fields(old.edit, fields)
    if isinstance(old.edit, AddBody) and isinstance(new, AddBody) and fields.keys() <= {"at", "angle"}:
        (x, y), turned = old.edit.at, Affine().turned(new.angle - old.edit.angle, old.edit.at)
        return moved(timeline, [old], turned.moved(new.at[0] - x, new.at[1] - y))
    return changed(timeline, [(old, new)])


def renamed_checks(checks: Iterable[Check], old: SceneObject, name: str) -> tuple[Check, ...]:
    kind, was = own_name(old.edit)
    return tuple(
        renamed(check, lambda alike, each: name if (alike, each.casefold()) == (kind, was.casefold()) else each)
        for check in checks
    )


def with_fields(edit: Edit, fields: Mapping[str, Any]) -> Edit:
    reshaped = {"warmth": None} if isinstance(edit, AddBody) and fields.keys() & {"size", "radius", "sprite"} else {}
    return convert(msgspec.to_builtins(edit) | reshaped | msgspec.to_builtins(dict(fields)), type(edit))


def changed(timeline: Timeline, changes: Iterable[Change], after: Iterable[Edit] = ()) -> list[Edit]:
    """It comes `after` some other new edits, such as those that move cells. What names a renamed object follows it."""
    live = list(after)
    swaps: dict[int, Edit | None] = {}
    names: dict[tuple[str, str], str] = {}
    for old, new in sorted(changes, key=lambda change: change[0].id.kind != "body"):
        if new and (was := own_name(old.edit)) != (now := own_name(new)):
            _check_name(timeline, old, *now)
            if was[1] and not _is_shared(timeline, old):
                names[was[0], was[1].casefold()] = now[1]
        if isinstance(old.edit, AddBody | AddJoint):
            live += _live_edits(old.edit, new)
        else:
            swaps[id(old.edit)] = new
    for edit in live:
        edit.require(timeline.world)

    def follow(edit: Edit) -> Edit:
        return renamed(edit, lambda kind, name: names.get((kind, name.casefold()), name)) if names else edit

    past, later = (
        [kept for edit in part if (kept := swaps.get(id(edit), edit))]
        for part in (timeline.edits[: timeline.applied], timeline.edits[timeline.applied :])
    )
    past = [edit if {"body", "joint"} & {*edit.refers.values()} else follow(edit) for edit in past]  # as named then
    return [*past, *(replace(edit, tick=timeline.tick) for edit in live), *map(follow, later)]


def _live_edits(old: AddBody | AddJoint, new: Edit | None) -> list[Edit]:
    if isinstance(old, AddJoint):
        cut = (
            []
            if isinstance(new, AddJoint) and new.name.casefold() == old.name.casefold()
            else [CutJoint(joint=old.name)]
        )
        return [*cut, new] if new else [*cut]
    if not isinstance(new, AddBody):
        return [RemoveBody(body=old.name)]
    if replace(new, at=old.at, angle=old.angle, velocity=old.velocity) != old:
        return [replace(new, replaces=old.name)]
    motion = {key: getattr(new, key) for key in ("at", "angle", "velocity") if getattr(new, key) != getattr(old, key)}
    return [MoveBody(body=old.name, **motion)]


def _stretched(joint: AddJoint, end: tuple[float, float], own_end: bool, transform: Affine) -> AddJoint:
    new_at, new_end = (transform.point(joint.at), end) if own_end else (joint.at, transform.point(end))
    length = max((joint.length or 0) + math.dist(new_at, new_end) - math.dist(joint.at, end), 0.0)
    return replace(joint, at=new_at, end=new_end, length=length)


def _others(timeline: Timeline, old: SceneObject) -> list[ObjectEdit]:
    return [each.edit for each in Objects.of(timeline).all() if each.id != old.id]


def _is_shared(timeline: Timeline, old: SceneObject) -> bool:
    return own_name(old.edit) in map(own_name, _others(timeline, old))


def _check_name(timeline: Timeline, old: SceneObject, kind: str, name: str) -> None:
    """Markers, emitters and drains may share a name."""
    taken = {"", *(other.casefold() for alike, other in map(own_name, _others(timeline, old)) if alike == kind)}
    if kind in ("body", "joint", "trigger") and name.casefold() in taken:
        raise InputError(f"a {kind} needs a name of its own, and {name!r} is not free")
