"""A level's markers, joints, emitters, drains, charges and triggers, as Godot's own nodes."""

import math
from collections.abc import Iterator, Mapping

from scenes.export.entities import Rectangle, keys_of
from scenes.export.godot_text import ROOT, SceneText, Values, metadata, numbers, quoted
from scenes.export.level import Level
from sim.base.units import Point
from sim.edits.joints import AddJoint
from sim.model.fixtures import Landmark

_LEVER = 16.0  # between the two joints that keep a body from turning
_ITERATIONS = 16  # of Godot's solver, by default. It damps a spring again in each


def add(scene: SceneText, level: Level, markers: str, bodies: Mapping[str, str]) -> None:
    """`markers` is their parent's path, and `bodies` has each one's."""
    for marker in level.markers:
        _add_marker(scene, markers, marker)
    if level.joints:
        joints = scene.node(ROOT, "Joints", "Node2D", {"script": scene.script("godot_joints.gd")})
        backdrop = scene.node(joints, "Backdrop", "StaticBody2D", {})
        for joint in level.joints:
            ends = {"node_a": bodies[joint.to] if joint.to else backdrop, "node_b": bodies[joint.body]}
            _add_joint(
                scene, joints, joint, {key: f"NodePath({quoted(f'../../{path}')})" for key, path in ends.items()}
            )
    parents: dict[str, str] = {}
    for kind, name, area, keys in level.fixtures:
        if kind not in parents:
            parents[kind] = scene.node(ROOT, f"{kind.capitalize()}s", "Node2D", {})
        _add_area(scene, parents[kind], name or kind, area, metadata(keys), is_round=kind == "charge")


def _add_marker(scene: SceneText, parent: str, marker: Landmark) -> None:
    """Metadata has to be named as a variable is, so the properties are one dictionary."""
    more = {"type": marker.type, "properties": marker.properties}
    values = metadata({"name": marker.name, **{key: value for key, value in more.items() if value}})
    if marker.size:
        _add_area(scene, parent, marker.name, (*marker.at, *marker.size), values, marker.type)
    else:
        scene.node(parent, marker.name, "Marker2D", {"position": numbers("Vector2", marker.at), **values}, marker.type)


def _add_area(
    scene: SceneText,
    parent: str,
    name: str,
    area: Rectangle | None,
    values: Values,
    group: str = "",
    is_round: bool = False,
) -> None:
    if area is None:
        scene.node(parent, name, "Node", values, group)
        return
    x, y, width, height = area
    node = scene.node(
        parent, name, "Area2D", {"position": numbers("Vector2", (x + width / 2, y + height / 2)), **values}, group
    )
    if is_round:
        shape = scene.resource("CircleShape2D", {"radius": repr(width / 2)})
    else:
        shape = scene.resource("RectangleShape2D", {"size": numbers("Vector2", (width, height))})
    scene.node(node, "Shape", "CollisionShape2D", {"shape": shape})


def _add_joint(scene: SceneText, parent: str, joint: AddJoint, ends: Values) -> None:
    """The first node has the joint's name and keys."""
    keys = metadata(keys_of(joint))
    for nth, (kind, values) in enumerate(_nodes(joint)):
        links = {f"metadata/{key}": path for key, path in ends.items()} if kind == "Node2D" else ends
        scene.node(
            parent, f"{joint.name} brace" if nth else joint.name, kind, {**values, **links, **({} if nth else keys)}
        )


def _nodes(joint: AddJoint) -> Iterator[tuple[str, Values]]:
    (x, y), end = joint.at, joint.end or joint.at
    if joint.kind in ("hinge", "weld"):
        for offset in (0, _LEVER) if joint.kind == "weld" else (0,):
            yield "PinJoint2D", {"position": numbers("Vector2", (x + offset, y))}
    elif joint.kind == "rope":
        yield "Node2D", {"position": numbers("Vector2", end)}
    elif joint.kind == "spring":
        damping = (joint.damping or 0) / _ITERATIONS
        spring = {"rest_length": max(joint.length or 0, 0.001), "stiffness": joint.stiffness, "damping": damping}
        values = {key: repr(value) for key, value in spring.items()}
        yield "DampedSpringJoint2D", {**_laid(end, joint.at), **values, "disable_collision": "false"}
    else:
        start = joint.start or joint.at
        for offset in (0, _LEVER):
            yield "GrooveJoint2D", {**_laid(start, end, offset), "initial_offset": repr(math.dist(start, joint.at))}


def _laid(start: Point, end: Point, offset: float = 0) -> Values:
    """These joints of Godot's lie along their own y axis."""
    angle = math.atan2(start[0] - end[0], end[1] - start[1])
    position = start[0] - offset * math.sin(angle), start[1] + offset * math.cos(angle)
    return {"position": numbers("Vector2", position), "rotation": repr(angle), "length": repr(math.dist(start, end))}
