import json
import re
from itertools import product

import numpy as np
import pytest

from scenes.export import exporter
from scenes.picture.painter import paint
from tests.scenes.export.exported import AWKWARD_TEXTS, cells_of, layers, level, named_awkwardly, pixels, sponge, write
from tests.worlds import built, rect

STRING = r'"(?:[^"\\\n]|\\.)*"'
HEADING = re.compile(rf"\[(gd_scene|ext_resource|sub_resource|node)((?: \w+=(?:{STRING}|\d+))*)\]")
PROPERTY = re.compile(rf"([\w/]+) = (?:({STRING}|true|false|[-+.e\d]+)|(\w+)\((.*)\))")


def parse(path):
    """The nodes by path. Every line must be well formed, and refer only to what comes before it."""
    resources, nodes, section = {}, {}, None
    for line in filter(None, path.read_text("utf-8").split("\n")):
        if heading := HEADING.fullmatch(line):
            section = {key: json.loads(value) for key, value in re.findall(rf"(\w+)=({STRING}|\d+)", heading[2])}
            if heading[1] == "node":
                where = f"{section['parent']}/{section['name']}".removeprefix("./") if nodes else "."
                assert where not in nodes
                assert where == "." or section["parent"] in nodes
                nodes[where] = section
            elif heading[1] != "gd_scene":
                resources[heading[1][:3], section["id"]] = section
        else:
            key, plain, kind, arguments = PROPERTY.fullmatch(line).groups()
            value = json.loads(plain or f"[{arguments}]")
            section[key] = resources[kind[:3].lower(), value[0]] if kind and "Resource" in kind else value
    return nodes


def exported(timeline, folder):
    write(timeline, "godot", folder / "level.tscn")
    return parse(folder / "level.tscn")


def polygons(nodes, parent):
    shapes = (node for node in nodes.values() if node.get("parent") == parent and "polygon" in node)
    return [np.reshape(node["polygon"], (-1, 2)).tolist() for node in shapes]


def test_each_piece_is_a_static_body_whose_polygons_leave_holes_open(tmp_path):
    timeline = level()
    nodes = exported(timeline, tmp_path)
    assert re.match(r"\[gd_scene load_steps=\d+ format=3\]", (tmp_path / "level.tscn").read_text())
    for where, kind in (
        ("Terrain/stone", "StaticBody2D"),
        ("Terrain/ice", "StaticBody2D"),
        ("Liquids/water", "Area2D"),
    ):
        assert nodes[where]["type"] == kind
        cells = cells_of(timeline, nodes[where]["metadata/material"])
        assert (layers(polygons(nodes, where), timeline.size) == cells).all()
    assert nodes["Terrain/ice"].items() >= {"metadata/friction": 0.03, "metadata/restitution": 0.3}.items()
    assert nodes["Markers/spawn"].items() >= {"type": "Marker2D", "position": [8, 20.5]}.items()


@pytest.mark.parametrize(("sheet_side", "count"), [(8192, 1), (32, 6)])
def test_the_sprites_put_the_artwork_over_the_cells(tmp_path, monkeypatch, sheet_side, count):
    monkeypatch.setattr(exporter, "SHEET_SIDE", sheet_side)
    timeline = level()
    nodes = exported(timeline, tmp_path).values()
    sprites = [node for node in nodes if node["type"] == "Sprite2D" and node["parent"] == "."]
    shown = np.zeros(timeline.size[::-1], np.bool_)
    for sprite in sprites:
        assert sprite["centered"] is False
        assert "/" not in sprite["texture"]["path"]
        (x, y), alpha = sprite["position"], pixels(tmp_path / sprite["texture"]["path"])[..., 3]
        shown[y : y + alpha.shape[0], x : x + alpha.shape[1]] = alpha > 0
    assert len(sprites) == count
    assert (shown == ~cells_of(timeline, "air")).all()


@pytest.mark.parametrize(("name", "materials"), [("Terrain", ["stone", "ice"]), ("Loose", ["sand", "water"])])
def test_the_terrain_and_loose_matter_each_have_hidden_artwork(tmp_path, name, materials):
    nodes = exported(timeline := level(), tmp_path)
    assert nodes[f"{name}Artwork"]["visible"] is False
    alpha = pixels(tmp_path / nodes[f"{name}Artwork/Artwork"]["texture"]["path"])[..., 3]
    assert ((alpha > 0) == cells_of(timeline, *materials)).all()


@pytest.mark.parametrize(("material", "kind"), [("stone", "StaticBody2D"), ("water", "Area2D")])
def test_a_piece_of_over_256_parts_is_several_nodes(tmp_path, material, kind):
    timeline = built((61, 61), sponge(30) | {"legend": {"#": material, ".": "air"}})
    nodes = exported(timeline, tmp_path)
    strips = {where: polygons(nodes, where) for where, node in nodes.items() if node["type"] == kind}
    assert max(map(len, strips.values())) == 256
    assert {nodes[where]["metadata/piece"] for where in strips} == {1}
    parts = [part for strip in strips.values() for part in strip]
    assert (layers(parts, timeline.size) == cells_of(timeline, material)).all()


def test_a_rigid_body_of_over_256_parts_is_named(tmp_path):
    body = {"op": "body", "name": "sieve", "shape": "sprite", "rows": sponge(20)["rows"], "at": [30, 30]}
    (warning,) = write(built((60, 60), rect("stone", 0, 58, 60, 2), body), "godot", tmp_path / "level.tscn")
    assert "slow with the body 'sieve'" in warning


SURFACES = ["stone", "wood", "rubber", "ice", "bread"]


@pytest.mark.parametrize("one", SURFACES)
@pytest.mark.parametrize("several", ["bodies", "grounds"])
def test_with_no_script_godots_rules_give_the_products_of_friction_and_of_restitution(tmp_path, one, several):
    bodies, grounds = (SURFACES, [one]) if several == "bodies" else ([one], SURFACES)
    timeline = built(
        (50, 20),
        *(rect(name, 10 * nth, 18, 10, 2) for nth, name in enumerate(grounds)),
        *(
            {"op": "body", "name": name, "material": name, "shape": "ball", "radius": 2, "at": [5 + 10 * nth, 5]}
            for nth, name in enumerate(bodies)
        ),
    )
    nodes, table = exported(timeline, tmp_path), timeline.world.settings.materials
    for body, ground in product(bodies, grounds):
        pair = [nodes[where]["physics_material_override"] for where in (f"Bodies/{body}", f"Terrain/{ground}")]
        bounce = sum(-each["bounce"] if each["absorbent"] else each["bounce"] for each in pair)
        assert bounce == pytest.approx(table[body].restitution * table[ground].restitution, abs=1e-5)
        assert min(each["friction"] for each in pair) == pytest.approx(table[body].friction * table[ground].friction)


def test_a_body_has_its_pose_and_its_shape(tmp_path):
    nodes = exported(level(), tmp_path)
    assert nodes["Bodies/crate"].items() >= {"type": "RigidBody2D", "position": [36, 10], "rotation": 0.5}.items()
    assert polygons(nodes, "Bodies/crate") == [[[-7, -3], [7, -3], [7, 3], [-7, 3]]]
    assert nodes["Bodies/ball/Shape"]["shape"].items() >= {"type": "CircleShape2D", "radius": 4}.items()


def test_each_body_carries_its_own_picture(tmp_path):
    shapes = [{"shape": "box", "size": [4 + 2 * nth, 16 - 2 * nth]} for nth in range(6)] + [
        {"shape": "ball", "radius": 7}
    ]
    timeline = built((150, 20), *({"op": "body", "at": [10 + 20 * nth, 10], **s} for nth, s in enumerate(shapes)))
    nodes, rebuilt = exported(timeline, tmp_path), paint(built((150, 20)).world)[..., :3].astype(float)
    for body in (where for where, node in nodes.items() if node["type"] == "RigidBody2D"):
        sprite = nodes[f"{body}/Artwork"]
        x, y, width, height = sprite["region_rect"]
        art = pixels(tmp_path / sprite["texture"]["path"])[y : y + height, x : x + width]
        left, top = np.add(nodes[body]["position"], sprite["position"]).astype(int)
        under = rebuilt[top : top + height, left : left + width]
        under += (art[..., :3] - under) * (art[..., 3:] / 255)
    assert np.abs(rebuilt - paint(timeline.world)[..., :3]).max() <= 3


def test_text_stays_text_and_node_names_are_legal_and_distinct(tmp_path):
    nodes = exported(named_awkwardly(), tmp_path).values()
    assert [node["metadata/name"] for node in nodes if node["type"] == "Marker2D"] == AWKWARD_TEXTS
    assert [node["metadata/material"] for node in nodes if node["type"] == "StaticBody2D"] == [AWKWARD_TEXTS[1]]
    assert all(re.fullmatch(r'[^.:@/"%\n]+', node["name"]) for node in nodes)


def test_a_body_made_of_cells_has_its_picture_over_its_polygons(tmp_path):
    rows = ["##....", "##....", "######", "######"]
    timeline = built((20, 20), {"op": "body", "name": "l", "shape": "sprite", "rows": rows, "at": [9, 9], "angle": 1})
    nodes, cells = exported(timeline, tmp_path), np.array([list(row) for row in rows]) == "#"
    sprite = nodes["Bodies/l/Artwork"]
    shapes = [np.subtract(points, sprite["position"]).tolist() for points in polygons(nodes, "Bodies/l")]
    assert (layers(shapes, (6, 4)) == cells).all()
    assert ((pixels(tmp_path / sprite["texture"]["path"])[..., 3] > 127) == cells).all()
    assert write(timeline, "colliders", tmp_path / "out.json") == ["there is no terrain to make colliders of"]
