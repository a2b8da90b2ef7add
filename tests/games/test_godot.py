"""`--to godot-live`, played in Godot 4 itself. Unless a test says so, Godot's editor has never opened the folder."""

import json
import os
import re
import shutil
import subprocess
import textwrap
from pathlib import Path

import numpy as np
import pytest

import resources
import siltworks
from scenes.export import godot_live

pytestmark = pytest.mark.skipif(not shutil.which("godot"), reason="Godot 4 is not on the PATH")

FLOOR, BOTTOM, RADIUS = 60, 120, 3
PRESET = """
[preset.0]
name="game"
platform="Linux"
runnable=true
export_filter="all_resources"
include_filter=""
exclude_filter=""
[preset.0.options]
binary_format/architecture="x86_64"
"""
QUITTING_SCENE = """[gd_scene format=3]
[ext_resource type="Script" path="res://godot_editor.gd" id="1"]
[node name="Quit" type="Node"]
script = ExtResource("1")
"""


def godot(folder, *options):
    """Returns all that it prints."""
    command = ["godot", "--headless", "--path", str(folder), *options]
    env = {"PATH": os.environ["PATH"], "HOME": str(folder / ".home")}
    done = subprocess.run(command, env=env, timeout=120, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    assert done.returncode == 0, done.stdout
    return done.stdout


def open_in_editor(folder):
    """Returns all that it prints."""
    script, scene = Path(shutil.copy(Path(__file__).with_name("godot_editor.gd"), folder)), folder / "quit.tscn"
    scene.write_text(QUITTING_SCENE)
    printed = godot(folder, "--editor", scene.name)
    assert "scanned" in printed
    script.unlink()
    scene.unlink()
    return printed


def complaints(printed):
    return re.findall(r"^(?:SCRIPT |USER )?(?:ERROR|WARNING): (.*)", printed, re.MULTILINE)


def run(folder, script, *options):
    """Runs the body of a GDScript function beside the main scene. Returns its `seen`, and Godot's complaints."""
    shutil.copy(Path(__file__).with_name("godot_player.gd"), folder)
    body = textwrap.indent(textwrap.dedent(script), "    ")
    (folder / "play.gd").write_text(f'extends "godot_player.gd"\nfunc play():\n{body}', "utf-8")
    printed = godot(folder, *options, "--fixed-fps", "60", "--quit-after", "3000", "--script", "play.gd")
    seen = re.search(r"^seen: (.*)", printed, re.MULTILINE)
    assert seen, printed
    return json.loads(seen[1]), complaints(printed)


@pytest.fixture
def play(tmp_path):
    def play(level, script):
        level.export("godot-live", tmp_path)
        seen, said = run(tmp_path, script)
        assert said == []  # Godot names what has leaked as it quits
        return seen

    return play


def floored(**keys):
    level = siltworks.new(160, BOTTOM, **keys)
    level.edit("rect", material="stone", at=(0, FLOOR), size=(160, 6))
    return level


def hanging_beam():
    """The beam hangs from the top edge by a post."""
    level = floored(versions={"debris": "rigid"})
    level.edit("rect", material="wood", at=(78, 0), size=(4, 30))
    level.edit("rect", material="wood", at=(60, 30), size=(40, 6))
    return level


def test_a_ball_rests_on_the_floor_and_falls_through_the_hole_that_a_click_blasts(play):
    seen = play(
        floored(),
        """
        root.size = Vector2i(800, 600)
        terrain.blast_wind = 0
        var ball = terrain.add_ball("wood", Vector2(80, 20), 3)
        await frames(180)
        seen.resting = [ball.position.y, ball.sleeping]
        point(Vector2(80, 63), MOUSE_BUTTON_LEFT)
        await frames(240)
        seen.hole = terrain.material_at(Vector2(80, 63))
        seen.fallen = ball.position.y
        press(KEY_R)
        seen.restarted = [terrain.tick, terrain.material_at(Vector2(80, 63)), terrain.bodies.size()]
        """,
    )
    assert seen["resting"] == [pytest.approx(FLOOR - RADIUS, abs=0.5), True]
    assert seen["hole"] != "stone"
    assert FLOOR + 30 < seen["fallen"] < BOTTOM
    assert seen["restarted"] == [0, "stone", 0]


def test_the_games_own_bodies_wake_when_the_ground_goes_and_are_pushed_by_blasts(play):
    seen = play(
        floored(versions={"debris": "off"}),
        """
        var sleeper = own_ball(Vector2(20, 56))
        var bystander = own_ball(Vector2(120, 56))
        await frames(90)
        seen.asleep = sleeper.sleeping and bystander.sleeping
        terrain.paint_rect("air", Rect2(10, 60, 20, 6))
        terrain.blast(Vector2(110, 50), 4)
        await frames(4)
        seen.pushed = bystander.linear_velocity.x
        await frames(90)
        seen.fallen = sleeper.position.y
        """,
    )
    assert seen["asleep"]
    assert seen["pushed"] > 50
    assert seen["fallen"] == pytest.approx(BOTTOM - RADIUS, abs=1)


def test_a_small_fast_ball_bounces_off_a_thin_floor_and_may_blast_from_its_collision(play):
    seen = play(
        floored(),
        """
        var balls = range(20).map(func(i): return terrain.add_ball("rubber", Vector2(5 + 5 * i, 20 + 0.37 * i), 2))
        for i in 20:
            balls[i].linear_velocity.y = 600 + 20 * i
        await frames(6)
        seen.rebounds = range(20).map(func(i): return -balls[i].linear_velocity.y / (600 + 20 * i))

        var shell = terrain.add_ball("iron", Vector2(140, 50), 2)
        shell.contact_monitor = true
        shell.max_contacts_reported = 1
        seen.struck = (await shell.body_entered).get_meta("material")
        terrain.blast(shell.position, 10)
        terrain.add_ball("iron", Vector2(140, 20), 2)
        await frames(30)
        seen.is_solid = terrain.is_solid(Vector2(140, 62))
        """,
    )
    assert seen["rebounds"] == [pytest.approx(0.95 * 0.5, abs=0.05)] * 20
    assert (seen["struck"], seen["is_solid"]) == ("stone", False)


@pytest.mark.parametrize("zoom", [1, 3])
def test_a_piece_cut_loose_becomes_a_body_that_lands_and_is_saved(play, zoom):
    seen = play(
        hanging_beam(),
        f"""
        terrain.transform = Transform2D(0, Vector2({zoom}, {zoom}), 0, Vector2(500, -200))
        terrain.restart()
        await frames(2)
        terrain.paint_rect("air", Rect2(70, 20, 20, 10))
        var piece = await terrain.piece_loosened
        seen.piece = [piece.matter.name, piece.mass, terrain.material_at(Vector2(80, 33))]
        await frames(12)
        seen.falling = piece.linear_velocity.y / {zoom}
        await frames(150)
        ResourceSaver.save(terrain.save(), "user://saved.res")
        terrain.restart()
        terrain.restore(load("user://saved.res"))
        await frames(30)
        seen.heights = terrain.bodies.map(func(body): return terrain.to_local(body.global_position).y)
        """,
    )
    assert seen["piece"] == ["wood", pytest.approx(40 * 6 * 0.6), "air"]
    assert seen["falling"] == pytest.approx(360 * 12 / 60, rel=0.1)
    assert seen["heights"] == [pytest.approx(FLOOR - 3, abs=0.5)]


def test_a_blast_throws_the_piece_that_its_crater_cuts_loose(play):
    seen = play(
        hanging_beam(),
        """
        terrain.blast(Vector2(77, 24), 5)
        var piece = await terrain.piece_loosened
        seen.velocity = [piece.linear_velocity.x, piece.linear_velocity.y]
        """,
    )
    across, down = seen["velocity"]
    assert down > across > 5


@pytest.mark.filterwarnings("ignore:the runtime leaves behind")
def test_the_scenes_bodies_appear_and_only_closed_edges_keep_them(play):
    level = siltworks.new(400, BOTTOM, edges={"left": "closed", "right": "open", "top": "closed", "bottom": "closed"})
    level.edit("body", shape="ball", radius=RADIUS, material="iron", at=(60, 100), velocity=(-1200, 0), name="kept")
    level.edit("body", shape="box", size=(8, 8), material="wood", at=(380, 20), velocity=(200, 0), name="lost")
    seen = play(
        level,
        """
        seen.spawned = []
        terrain.body_spawned.connect(func(body): seen.spawned.append(body.label))
        terrain.restart()
        await frames(20)
        seen.left = terrain.bodies.map(func(body): return body.label)
        """,
    )
    assert sorted(seen["spawned"]) == ["kept", "lost"]
    assert seen["left"] == ["kept"]


def test_the_cells_are_those_of_the_python_interface_after_300_ticks_with_edits(play):
    level = floored(versions={"debris": "off"})
    level.edit("rect", material="sand", at=(20, 10), size=(30, 20))
    level.edit("rect", material="wood", at=(100, 40), size=(30, 20))
    seen = play(
        level,
        """
        terrain.running = false
        terrain.restart()
        terrain.step(50)
        terrain.carve(Vector2(40, 62), 8)
        terrain.deposit("water", Vector2(70, 20), 9)
        terrain.step(50)
        terrain.blast(Vector2(110, 55), 10)
        terrain.paint_polygon("brick", [Vector2(5, 90), Vector2(60, 100), Vector2(5, 110)])
        terrain.step(100)
        var checksum = terrain.checksum()
        seen.is_restored = terrain.restore(terrain.save()) and terrain.checksum() == checksum
        terrain.paint_stroke("oil", [Vector2(90, 80), Vector2(140, 90)], 3, "air")
        terrain.step(100)
        seen.names = terrain.world.materials().map(func(each): return each.name)
        seen.cells = Array(terrain.world.cells())
        """,
    )
    level.step(50)
    level.carve(at=(40, 62), radius=8)
    level.deposit("water", at=(70, 20), radius=9)
    level.step(50)
    level.edit("blast", at=(110, 55), radius=10)
    level.edit("polygon", material="brick", points=[(5, 90), (60, 100), (5, 110)])
    level.step(100)
    level.edit("stroke", material="oil", points=[(90, 80), (140, 90)], radius=3, over="air")
    level.step(100)
    cells = level.arrays()
    assert seen["is_restored"]
    assert np.array_equal(np.array(seen["names"])[seen["cells"]], np.array(cells["names"])[cells["material"].ravel()])


def test_queries_and_sprites_answer_as_the_python_interface_does(play):
    level = floored()
    level.edit("marker", name='the "door"', type="exit", at=(5, 6), size=(7, 8), properties={"locked": True})
    seen = play(
        level,
        """
        var hit = terrain.raycast(Vector2(10.5, 0), Vector2(10.5, 100))
        seen.hit = [hit.material, hit.distance, hit.normal.y, terrain.raycast(Vector2(0, 0), Vector2(9, 9))]
        seen.ground = [terrain.surface(10), terrain.is_solid(Vector2(10, 61))]
        seen.volume = terrain.volume("all", Rect2(0, 0, 9, 99))
        seen.markers = terrain.markers.map(func(each): return [each.name, each.type, each.size.y, each.properties])

        var sheet = Image.create(8, 4, false, Image.FORMAT_RGBA8)
        sheet.fill_rect(Rect2i(4, 0, 3, 1), Color.WHITE)
        var sprite = Sprite2D.new()
        sprite.texture = ImageTexture.create_from_image(sheet)
        sprite.hframes = 2
        sprite.frame = 1
        sprite.scale = Vector2(2, 2)
        root.add_child(sprite)
        var mask = SiltMask.new(sprite)
        seen.contacts = []
        for y in [40, 58, 63]:
            sprite.position = Vector2(30, y)
            seen.contacts.append(SiltTerrain.Contact.find_key(terrain.overlap(mask)).to_lower())
        sprite.transform = Transform2D(0.5, Vector2(-2, 2), 0, Vector2(30, 20))
        terrain.paint_sprite("brick", mask)
        seen.brick = range(160 * 40).filter(func(i): return terrain.material_at(Vector2(i % 160, i / 160)) == "brick")
        """,
    )
    pixels = np.zeros((4, 4), bool)
    pixels[0, :3] = True
    sprite = siltworks.sprite(pixels, scale=2)
    assert seen["hit"] == ["stone", FLOOR, -1, {}]
    assert (seen["ground"], seen["volume"]) == ([FLOOR, True], 9 * 6)
    assert seen["markers"] == [['the "door"', "exit", 8, {"locked": True}]]
    assert seen["contacts"] == [level.overlap(sprite.placed(at=(30, y))) for y in (40, 58, 63)]
    assert seen["contacts"] == ["clear", "boxes", "pixels"]
    mirrored = sprite.placed(at=(30, 20), angle=0.5, flip_x=True)
    assert seen["brick"] == np.flatnonzero(mirrored.covers((0, 0, 160, 40))).tolist()


def test_a_switch_sets_off_a_trigger_whose_charge_is_signalled(play):
    level = floored()
    level.edit("emitter", material="water", at=(20, 40), size=(3, 3), name="tap")
    level.edit("switch", source="tap", on=False)
    wet = {"measure": "volume", "material": "water", "region": (0, 0, 160, 60), "min": 20}
    level.edit("trigger", name="wet", when=wet, do=[{"op": "blast", "at": (120, 30), "radius": 7}])
    seen = play(
        level,
        """
        seen.heard = []
        terrain.trigger_fired.connect(func(trigger): seen.heard.append(trigger))
        terrain.blasted.connect(func(at, radius): seen.heard.append([at.floor().x, at.floor().y, radius]))
        await frames(30)
        seen.early = seen.heard.size()
        seen.switched = [terrain.switch("tap"), terrain.switch("no such thing")]
        await frames(120)
        """,
    )
    assert seen == {"early": 0, "switched": [True, False], "heard": ["wet", [120, 30, 7]]}


def test_it_ticks_60_times_a_second_at_any_physics_rate(play):
    seen = play(
        floored(),
        """
        seen.ticks = []
        for rate in [25, 60, 144]:
            Engine.physics_ticks_per_second = rate
            await frames(8)
            var before = terrain.tick
            await frames(2 * rate)
            seen.ticks.append(terrain.tick - before)
        """,
    )
    assert seen["ticks"] == [120, 120, 120]


def test_coordinates_that_are_huge_or_no_number_do_not_reach_the_world(play):
    seen = play(
        floored(),
        """
        terrain.running = false
        var world = terrain.world
        var before = world.cells()
        seen.answers = []
        for far in [NAN, INF, -INF, 1e300, 2.0 ** 32 + 62, -(2.0 ** 32) + 62, 2.0 ** 31]:
            world.carve_circle(far, 62, 1e9)
            world.deposit_circle("sand", 62, far, 9)
            world.paint_rect("air", "all", far, 0, 1e9, 1e9)
            world.paint_sprite("air", "all", [255], 1, 1, far, 62, 0, 8, false, false, 128)
            terrain.carve(Vector2(62, far), 9)
            terrain.blast(Vector2(far, 62), 9)
            seen.answers.append([world.material_at(far, 62), world.is_solid(62, far), world.surface(far, 0)])
        world.carve_circle(62, 62, NAN)
        seen.short_sprite = world.paint_sprite("air", "all", [255], 2 ** 32 + 1, 1, 62, 62, 0, 8, false, false, 128)
        world.draw(true)
        seen.pixels = [0, 1, -1, 2 ** 32].map(func(x): return world.pixels(x, 0, 160, 120).size())
        terrain.step(30)
        await frames(2)
        seen.is_unchanged = world.cells() == before
        """,
    )
    assert seen["answers"] == [["", False, -1]] * 7
    assert (seen["short_sprite"], seen["pixels"], seen["is_unchanged"]) == (False, [4 * 160 * 120, 0, 0, 0], True)


def test_every_method_bears_an_empty_world_and_refuses_wrong_arguments(tmp_path):
    floored().export("godot-live", tmp_path)
    seen, said = run(
        tmp_path,
        """
        seen.methods = []
        for method in ClassDB.class_get_method_list("SiltWorld", true):
            seen.methods.append(method.name)
            var blanks = method.args.map(func(each): return type_convert(null, each.type))
            for world in [SiltWorld.new(), terrain.world]:
                world.callv(method.name, blanks)
        terrain.world.callv("paint_circle", ["air", "all", 62, 62, "wide"])
        terrain.world.callv("paint_circle", ["air", "all"])
        seen.floor = terrain.material_at(Vector2(62, 62))
        """,
    )
    declared = re.findall(
        r"^SILT_API .*?\bsilt_(\w+)\(", resources.read("runtime/c/siltworks.h").decode(), re.MULTILINE
    )
    assert set(seen["methods"]) == set(declared) - {"free"} | {"pixels"}
    assert seen["floor"] == "stone"
    assert [("argument 5" in each, "expected 5" in each) for each in said] == [(True, False), (False, True)]


def test_a_damaged_level_is_an_error_and_the_game_goes_on(tmp_path):
    floored().export("godot-live", tmp_path)
    (level,) = tmp_path.glob("siltworks/*.tres")
    level.write_text(re.sub(r"(, \d+){40}\)", ")", level.read_text()))
    seen, said = run(
        tmp_path,
        """
        terrain.blast(Vector2(80, 62), 9)
        press(KEY_B)
        await frames(10)
        seen.state = [terrain.size.x, terrain.tick, terrain.save(), terrain.material_at(Vector2(80, 62))]
        seen.error = terrain.error
        """,
    )
    assert seen["state"] == [0, 0, None, ""]
    assert said == [f"Siltworks: {seen['error']}"]


def test_a_title_stays_text(play):
    title = '../"a" \\ $level\n[autoload]\nÉ="res://x.gd"'
    seen = play(
        floored(name=title),
        """
        seen.titles = [terrain.level.title, root.title, ProjectSettings.get_setting("application/config/name")]
        """,
    )
    assert seen["titles"] == [title] * 3


def test_godot_finds_every_script_typed(tmp_path):
    floored().export("godot-live", tmp_path)
    listed, _ = run(
        tmp_path,
        """
        seen.warnings = ProjectSettings.get_property_list().filter(
            func(each): return each.name.begins_with("debug/gdscript/warnings/") and each.type == TYPE_INT
        ).map(func(each): return each.name.trim_prefix("debug/"))
        """,
    )
    matters_of_taste = ("inferred_declaration", "return_value_discarded")
    strict = [f"{name}=2" for name in listed["warnings"] if not name.endswith(matters_of_taste)]
    strict += ["gdscript/warnings/exclude_addons=false", "gdscript/warnings/directory_rules={}"]
    (tmp_path / "override.cfg").write_text("\n".join(["[debug]", *strict]))
    assert complaints(godot(tmp_path, "--quit-after", "2")) == []

    with (tmp_path / "addons/siltworks/silt_mask.gd").open("a") as script:
        script.write("var untyped = 1\n")
    assert "Warning treated as error" in godot(tmp_path, "--quit-after", "2")


def test_it_joins_an_existing_project_and_survives_godots_own_export(tmp_path):
    project, packed = tmp_path / "project", tmp_path / "packed"
    own = {
        "project.godot": 'config_version=5\n[application]\nrun/main_scene="res://siltworks/demo.tscn"\n',
        ".godot/extension_list.cfg": "",
        ".godot/global_script_class_cache.cfg": "list=[]\n",
    }
    (project / ".godot").mkdir(parents=True)
    for path, text in own.items():
        (project / path).write_text(text)
    floored().export("godot-live", project)
    assert {path: (project / path).read_text() for path in godot_live.ONLY_IF_ABSENT} == own

    assert complaints(open_in_editor(project)) == []
    (project / "export_presets.cfg").write_text(PRESET)
    shutil.copytree(project / "addons", packed / "addons", ignore=shutil.ignore_patterns("*.gd*"))
    assert complaints(godot(project, "--export-pack", "game", str(packed / "game.pck"))) == []
    assert run(packed, "seen.floor = terrain.surface(80)", "--main-pack", "game.pck") == ({"floor": FLOOR}, [])
