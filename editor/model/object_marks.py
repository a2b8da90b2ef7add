"""What the view draws for objects: flags, areas, rings, and each trigger's links."""

import math
from collections.abc import Iterator, Sequence
from zlib import crc32

from editor.marks import FlagMark, LabelMark, LineMark, Mark, RingMark
from editor.model.object_selection import ObjectSelection
from scenes.objects.affine import Affine
from scenes.objects.copying import own_name
from scenes.objects.listing import Objects, SceneObject, box_of, corners, middle, points_of
from sim.base.references import Reference, references
from sim.base.units import Point
from sim.edits.blast import Blast
from sim.edits.bodies import AddBody
from sim.edits.edit import Edit
from sim.edits.fixtures import Drain, Emitter, Marker
from sim.edits.painting import Shape
from sim.engine.triggers import Trigger
from sim.model.materials import MaterialTable

TRIGGER_COLOR = "#c792f5"

_TYPE_COLORS = ("#6fd08c", "#6ab7f5", "#f58fc0", "#5fd6cf", "#f5a15f", "#c4dc6a")
_MOST_LINKS = 12  # of one trigger


def color_of(edit: Edit, materials: MaterialTable) -> str:
    match edit:
        case Marker(type=kind):
            return _TYPE_COLORS[crc32(kind.encode()) % len(_TYPE_COLORS)] if kind else "accent"
        case Emitter(material=name) if name in materials:
            return materials[name].color
        case Trigger():
            return TRIGGER_COLOR
    return "bad" if isinstance(edit, Blast) else "muted"


def object_marks(
    objects: Objects, selection: ObjectSelection, materials: MaterialTable, tick: int, playing: bool, zoom: float
) -> Iterator[Mark]:
    """While the scene plays, only markers, triggers' areas and what is selected show."""
    for each in objects.logged:
        edit, color, chosen = each.edit, color_of(each.edit, materials), each.id in selection.ids
        if each.id.kind in selection.hidden or (playing and not chosen and not isinstance(edit, Marker | Trigger)):
            continue
        if isinstance(edit, Trigger):
            yield from _trigger(objects, each, edit, linked=chosen or not playing)
        elif isinstance(edit, Blast):
            if edit.tick > tick or tick == 0:
                yield from (outline(each, color), RingMark(at := middle(box_of([each])), 2 / zoom, color))
                yield LabelMark((at[0], each.points[0][1]), f"at tick {edit.tick:,}" if edit.tick else "", color)
        elif isinstance(edit, Marker) and not edit.size:
            yield FlagMark(edit.at, edit.name, color)
        else:
            yield outline(each, color, filled=isinstance(edit, Marker), dashed=not isinstance(edit, Marker))
            yield LabelMark(each.points[0], edit.name, color)
    if not playing and "body" not in selection.hidden:
        yield from (
            RingMark((body.x, body.y), 3 / zoom, "cool") for body in objects.bodies if body.name in objects.held
        )
    yield from (outline(each, "accent", zoom=zoom) for each in objects.chosen(selection.ids))


def outline(
    each: SceneObject,
    color: str,
    moved: Affine | None = None,
    zoom: float = 1.0,
    filled: bool = False,
    dashed: bool = False,
) -> LineMark | RingMark:
    """As it is, or as it would be if it were `moved`."""
    moved, points = moved or Affine(), each.points
    if isinstance(each.edit, Blast | AddBody) and each.edit.radius:
        return RingMark(moved.point(middle(box_of([each]))), math.dist(*points[:2]) / 2 * moved.scale, color)
    if len(points) == 1:
        return RingMark(moved.point(points[0]), 6 / zoom, color)
    if len(points) == 4 and not isinstance(each.edit, AddBody):
        left, top, right, bottom = box_of([each])
        points = corners(*moved.area(left, top, right - left, bottom - top))
    else:
        points = [*map(moved.point, points)]
    return LineMark([*points, *points[:1]], color, dashed, filled)


def _trigger(objects: Objects, each: SceneObject, trigger: Trigger, linked: bool) -> Iterator[Mark]:
    """One without an area stands on what it watches."""
    watched = [point for reference in references(trigger.when) for point in _named(objects, reference)]
    count = objects.counts.get(trigger.name.casefold(), 0)
    label = each.name + (" ✓" if count == 1 else f" ×{count}" if count else "")
    if each.points:
        yield LineMark([*each.points, each.points[0]], TRIGGER_COLOR, dashed=not count, filled=linked)
        yield LabelMark(each.points[0], label, TRIGGER_COLOR)
    elif watched and linked:
        stacked = [other.id for other in objects.logged if not other.points and _watches_alike(other.edit, trigger)]
        yield LabelMark(watched[0], label, TRIGGER_COLOR, row=stacked.index(each.id) + 1)
    if linked and (each.points or watched):
        origin = middle(box_of([each])) if each.points else watched[0]
        yield from (LineMark([point, origin], TRIGGER_COLOR, dashed=True) for point in watched if point != origin)
        for action in trigger.do[:_MOST_LINKS]:
            yield from _action(objects, origin, action)


def _watches_alike(edit: Edit, trigger: Trigger) -> bool:
    return isinstance(edit, Trigger) and edit.when.subject == trigger.when.subject


def _action(objects: Objects, origin: Point, action: Edit) -> Iterator[Mark]:
    targets = [point for reference in references(action) for point in _named(objects, reference)]
    area: Sequence[Point] = ()
    if isinstance(action, Shape):
        area = corners(*action.bounds())
    elif isinstance(action, Blast | Emitter | Drain | Marker):
        area = points_of(action)
    elif at := getattr(action, "at", None):
        targets.append(at)
    if area:
        targets = [middle((*area[0], *area[len(area) // 2]))]
        round_ = isinstance(action, Blast)
        yield (
            RingMark(targets[0], math.dist(*area[:2]) / 2, "bad")
            if round_
            else LineMark([*area, area[0]], TRIGGER_COLOR, True)
        )
    yield from (LineMark([origin, target], TRIGGER_COLOR, arrow=True) for target in targets if target != origin)


def _named(objects: Objects, reference: Reference) -> list[Point]:
    """The middles of the objects of that name."""
    name = reference.name.casefold()
    if reference.kind == "joint":
        return [placed.at for placed in objects.joints if placed.joint.name.casefold() == name]
    if reference.kind == "body":
        return [(body.x, body.y)] if (body := objects.body(reference.name)) else []
    named = (each for each in objects.logged if each.points and own_name(each.edit)[0] == reference.kind)
    return [middle(box_of([each])) for each in named if name and each.name.casefold() == name]
