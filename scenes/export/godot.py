"""A level as a Godot 4 text scene. A cell is one of Godot's pixels."""

import json
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

import resources
from scenes.export.godot_surfaces import Surfaces
from scenes.export.level import Level, LevelPiece
from scenes.export.pictures import Artwork
from scenes.model.scene import Warn
from sim.actors.bodies.body import Body
from sim.actors.bodies.space import ROLLING_RESISTANCE
from sim.base.units import Region
from sim.cells.geometry.outlines import Ring

Values = Mapping[str, str]
"""Properties, already in Godot's notation."""

_ROOT = "."
_NOT_IN_NAMES = '.:@/"%\\'
_NEAREST = "1"  # CanvasItem.TEXTURE_FILTER_NEAREST
_CUSTOM = "1"  # RigidBody2D.CENTER_OF_MASS_MODE_CUSTOM
_REPLACE = "1"  # RigidBody2D.DAMP_MODE_REPLACE
_MOST_SHAPES = 256  # the time that Godot takes to free a body grows with the square of their number


class _SceneText:
    """The sections of a file. Resources have to come before the nodes that use them."""

    def __init__(self) -> None:
        self._resources: dict[str, dict[tuple[str, str], int]] = {"ext": {}, "sub": {}}
        self._nodes = [_section('node name="Level" type="Node2D"', {"texture_filter": _NEAREST})]
        self._names: Counter[tuple[str, str]] = Counter()

    def texture(self, path: str) -> str:
        textures = self._resources["ext"]
        return f'ExtResource("{textures.setdefault(("Texture2D", path), len(textures) + 1)}")'

    def resource(self, kind: str, values: Values) -> str:
        """Equal resources are shared."""
        shared = self._resources["sub"]
        return f'SubResource("{shared.setdefault((kind, _lines(values)), len(shared) + 1)}")'

    def node(self, parent: str, name: str, kind: str, values: Values) -> str:
        """Adds a node under the nearest name that Godot allows, and returns its path."""
        name = self._unused(parent, name)
        self._nodes.append(_section(f'node name="{name}" type="{kind}" parent="{parent}"', values))
        return name if parent == _ROOT else f"{parent}/{name}"

    def text(self) -> str:
        outside, inside = self._resources.values()
        sections = [
            f"[gd_scene load_steps={len(outside) + len(inside) + 1} format=3]\n",
            *(f'[ext_resource type="{kind}" path={_string(path)} id="{n}"]\n' for (kind, path), n in outside.items()),
            *(f'[sub_resource type="{kind}" id="{n}"]\n{lines}' for (kind, lines), n in inside.items()),
        ]
        return "\n".join([*sections, *self._nodes])

    def _unused(self, parent: str, wanted: str) -> str:
        stem = "".join(each if each.isprintable() and each not in _NOT_IN_NAMES else "_" for each in wanted)
        name = stem = stem.strip() or "_"
        while (parent, name) in self._names:
            self._names[parent, stem] += 1
            name = f"{stem}{self._names[parent, stem]}"
        self._names[parent, name] = 1
        return name


def text(level: Level, artwork: Artwork, atlas: str, places: Sequence[Region], warn: Warn) -> str:
    """`places` gives each body's place in the picture named `atlas`."""
    scene, surfaces = _SceneText(), Surfaces.of(level)
    _add_sheets(scene, _ROOT, artwork.whole)
    for name, sheets in (("TerrainArtwork", artwork.terrain), ("LooseArtwork", artwork.loose)):
        if sheets:
            _add_sheets(scene, scene.node(_ROOT, name, "Node2D", {"visible": "false"}), sheets)
    script = scene.resource("GDScript", {"script/source": _string(resources.read("godot_bodies.gd").decode())})
    terrain, liquids, bodies, markers = (
        scene.node(_ROOT, name, "Node2D", {"script": script} if name == "Bodies" else {})
        for name in ("Terrain", "Liquids", "Bodies", "Markers")
    )
    for number, piece in enumerate(level.pieces, 1):
        surface = _surface(scene, level, piece.material, *surfaces.of_terrain(level.materials[piece.material]))
        _add_piece(scene, terrain, piece, "StaticBody2D", {**surface, "metadata/piece": repr(number)})
    for number, piece in enumerate(level.liquids, 1):
        density = repr(level.materials[piece.material].density)
        values = {"metadata/material": _string(piece.material), "metadata/density": density}
        _add_piece(scene, liquids, piece, "Area2D", {**values, "metadata/piece": repr(number)})
    for body, place in zip(level.bodies, places, strict=True):
        if (count := len(level.body_parts[body.name])) > _MOST_SHAPES:
            warn(f"Godot will be slow with the body {body.name[:80]!r}: it has {count:,} shapes, and cannot be split")
        part = {"region_enabled": "true", "region_rect": _numbers("Rect2", place)}
        node = _add_body(scene, bodies, level, body, surfaces)
        _add_sprite(scene, node, atlas, {"position": _numbers("Vector2", body.frame[:2]), **part})
    for marker in level.markers:
        values = {"position": _numbers("Vector2", marker.at), "metadata/name": _string(marker.name)}
        scene.node(markers, marker.name, "Marker2D", values)
    return scene.text()


def _add_sheets(scene: _SceneText, parent: str, sheets: Mapping[str, Region]) -> None:
    for name, sheet in sheets.items():
        _add_sprite(scene, parent, name, {"position": _numbers("Vector2", sheet[:2])})


def _add_sprite(scene: _SceneText, parent: str, path: str, values: Values) -> None:
    scene.node(parent, "Artwork", "Sprite2D", {"texture": scene.texture(path), "centered": "false", **values})


def _add_piece(scene: _SceneText, parent: str, piece: LevelPiece, kind: str, values: Values) -> None:
    """A piece of many parts is several nodes, each a strip of it."""
    parts = sorted(piece.convex, key=min)
    for start in range(0, len(parts), _MOST_SHAPES):
        _add_polygons(scene, scene.node(parent, piece.material, kind, values), parts[start : start + _MOST_SHAPES])


def _add_polygons(scene: _SceneText, parent: str, rings: Iterable[Ring]) -> None:
    """Convex parts leave holes open, and leave Godot nothing to decompose."""
    for ring in rings:
        polygon = _numbers("PackedVector2Array", (number for vertex in ring for number in vertex))
        scene.node(parent, "Shape", "CollisionPolygon2D", {"polygon": polygon})


def _add_body(scene: _SceneText, parent: str, level: Level, body: Body, surfaces: Surfaces) -> str:
    material = level.materials[body.material]
    values = {
        "position": _numbers("Vector2", (body.x, body.y)),
        "rotation": repr(body.angle),
        "mass": repr(body.mass(level.materials)),
        "center_of_mass_mode": _CUSTOM,
        "inertia": repr(body.moment(level.materials)),
        "linear_damp_mode": _REPLACE,
        "angular_damp_mode": _REPLACE,
        "linear_velocity": _numbers("Vector2", (body.vx, body.vy)),
        "angular_velocity": repr(body.spin),
        **_surface(scene, level, body.material, *surfaces.of_body(material)),
        "metadata/name": _string(body.name),
    }
    if body.radius:
        values["metadata/rolling_arm"] = repr(ROLLING_RESISTANCE * material.friction * body.radius)
    node = scene.node(parent, body.name, "RigidBody2D", values)
    if body.radius:
        circle = scene.resource("CircleShape2D", {"radius": repr(body.radius)})
        scene.node(node, "Shape", "CollisionShape2D", {"shape": circle})
    _add_polygons(scene, node, level.body_parts[body.name])
    return node


def _surface(scene: _SceneText, level: Level, material: str, friction: float, bounce: float) -> Values:
    """Godot's `friction` and `bounce`, with the material's own as metadata. An absorbent bounce counts as negative."""
    values = {"friction": f"{friction:.6g}", "bounce": f"{abs(bounce):.6g}", "absorbent": json.dumps(bounce < 0)}
    own = level.solid_properties(material)
    metadata = {f"metadata/{key}": _string(each) if isinstance(each, str) else repr(each) for key, each in own.items()}
    return {"physics_material_override": scene.resource("PhysicsMaterial", values), **metadata}


def _section(heading: str, values: Values) -> str:
    return f"[{heading}]\n{_lines(values)}"


def _lines(values: Values) -> str:
    return "".join(f"{key} = {value}\n" for key, value in values.items())


def _numbers(kind: str, numbers: Iterable[float]) -> str:
    return f"{kind}({', '.join(map(repr, numbers))})"


def _string(value: str) -> str:
    """Godot reads JSON's escapes, but takes other letters only as UTF-8, and cannot hold a NUL."""
    return json.dumps(value.replace("\0", "\ufffd"), ensure_ascii=False)
