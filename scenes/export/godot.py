"""A level as a Godot 4 text scene. A cell is one of Godot's pixels."""

import json
from collections.abc import Iterable, Mapping, Sequence

from scenes.export import godot_entities
from scenes.export.godot_surfaces import Surfaces
from scenes.export.godot_text import ROOT, SceneText, Values, metadata, numbers, quoted
from scenes.export.level import Level, LevelPiece
from scenes.export.pictures import Artwork
from scenes.model.scene import Warn
from sim.actors.bodies.body import Body
from sim.actors.bodies.space import ROLLING_RESISTANCE
from sim.base.units import Region
from sim.cells.geometry.outlines import Ring

_CUSTOM = "1"  # RigidBody2D.CENTER_OF_MASS_MODE_CUSTOM
_REPLACE = "1"  # RigidBody2D.DAMP_MODE_REPLACE
_MOST_SHAPES = 256  # the time that Godot takes to free a body grows with the square of their number


def text(level: Level, artwork: Artwork, atlas: str, places: Sequence[Region], warn: Warn) -> str:
    """`places` gives each body's place in the picture named `atlas`."""
    scene, surfaces = SceneText(), Surfaces.of(level)
    _add_scenery(scene, "Backdrop", artwork.scenery["backdrop"])
    _add_scenery(scene, "BackWall", artwork.scenery["wall"])
    _add_sheets(scene, ROOT, artwork.whole)
    for name, sheets in (("TerrainArtwork", artwork.terrain), ("LooseArtwork", artwork.loose)):
        if sheets:
            _add_sheets(scene, scene.node(ROOT, name, "Node2D", {"visible": "false"}), sheets)
    script = scene.script("godot_bodies.gd")
    terrain, liquids, bodies, markers = (
        scene.node(ROOT, name, "Node2D", {"script": script} if name == "Bodies" else {})
        for name in ("Terrain", "Liquids", "Bodies", "Markers")
    )
    for number, piece in enumerate(level.pieces, 1):
        surface = _surface(scene, level, piece.material, *surfaces.of_terrain(level.materials[piece.material]))
        _add_piece(scene, terrain, piece, "StaticBody2D", {**surface, "metadata/piece": repr(number)})
    for number, piece in enumerate(level.liquids, 1):
        density = repr(level.materials[piece.material].density)
        values = {"metadata/material": quoted(piece.material), "metadata/density": density}
        _add_piece(scene, liquids, piece, "Area2D", {**values, "metadata/piece": repr(number)})
    paths = {}
    for body, place in zip(level.bodies, places, strict=True):
        if (count := len(level.body_parts[body.name])) > _MOST_SHAPES:
            warn(f"Godot will be slow with the body {body.name[:80]!r}: it has {count:,} shapes, and cannot be split")
        part = {"region_enabled": "true", "region_rect": numbers("Rect2", place)}
        paths[body.name] = node = _add_body(scene, bodies, level, body, surfaces)
        _add_sprite(scene, node, atlas, {"position": numbers("Vector2", body.frame[:2]), **part})
    godot_entities.add(scene, level, markers, paths)
    _add_scenery(scene, "Foreground", artwork.scenery["foreground"])
    return scene.text()


def _add_scenery(scene: SceneText, name: str, sheets: Mapping[str, Region]) -> None:
    if sheets:
        _add_sheets(scene, scene.node(ROOT, name, "Node2D", {}), sheets)


def _add_sheets(scene: SceneText, parent: str, sheets: Mapping[str, Region]) -> None:
    for name, sheet in sheets.items():
        _add_sprite(scene, parent, name, {"position": numbers("Vector2", sheet[:2])})


def _add_sprite(scene: SceneText, parent: str, path: str, values: Values) -> None:
    scene.node(parent, "Artwork", "Sprite2D", {"texture": scene.texture(path), "centered": "false", **values})


def _add_piece(scene: SceneText, parent: str, piece: LevelPiece, kind: str, values: Values) -> None:
    """A piece of many parts is several nodes, each a strip of it."""
    parts = sorted(piece.convex, key=min)
    for start in range(0, len(parts), _MOST_SHAPES):
        _add_polygons(scene, scene.node(parent, piece.material, kind, values), parts[start : start + _MOST_SHAPES])


def _add_polygons(scene: SceneText, parent: str, rings: Iterable[Ring]) -> None:
    """Convex parts leave holes open, and leave Godot nothing to decompose."""
    for ring in rings:
        polygon = numbers("PackedVector2Array", (number for vertex in ring for number in vertex))
        scene.node(parent, "Shape", "CollisionPolygon2D", {"polygon": polygon})


def _add_body(scene: SceneText, parent: str, level: Level, body: Body, surfaces: Surfaces) -> str:
    material = level.materials[body.material]
    values = {
        "position": numbers("Vector2", (body.x, body.y)),
        "rotation": repr(body.angle),
        "mass": repr(body.mass(level.materials)),
        "center_of_mass_mode": _CUSTOM,
        "inertia": repr(body.moment(level.materials)),
        "linear_damp_mode": _REPLACE,
        "angular_damp_mode": _REPLACE,
        "linear_velocity": numbers("Vector2", (body.vx, body.vy)),
        "angular_velocity": repr(body.spin),
        **_surface(scene, level, body.material, *surfaces.of_body(material)),
        "metadata/name": quoted(body.name),
    }
    if body.name in level.held:
        values["freeze"] = "true"
    if body.radius:
        values["metadata/rolling_arm"] = repr(ROLLING_RESISTANCE * material.friction * body.radius)
    node = scene.node(parent, body.name, "RigidBody2D", values)
    if body.radius:
        circle = scene.resource("CircleShape2D", {"radius": repr(body.radius)})
        scene.node(node, "Shape", "CollisionShape2D", {"shape": circle})
    _add_polygons(scene, node, level.body_parts[body.name])
    return node


def _surface(scene: SceneText, level: Level, material: str, friction: float, bounce: float) -> Values:
    """Godot's `friction` and `bounce`, with the material's own as metadata. An absorbent bounce counts as negative."""
    values = {"friction": f"{friction:.6g}", "bounce": f"{abs(bounce):.6g}", "absorbent": json.dumps(bounce < 0)}
    own = metadata(level.solid_properties(material))
    return {"physics_material_override": scene.resource("PhysicsMaterial", values), **own}
