"""`--to phaser`, served by `npm start` and played in Chromium. phaser_trials.mjs sets up what each test looks at."""

import json
import math
import os
import re
import shutil
import signal
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

import resources
import siltworks
from scenes.export import phaser
from scenes.runtime.game import WASM, Game

HERE = Path(__file__).parent
PACKAGES = HERE.parents[1] / "node_modules"

pytestmark = [
    pytest.mark.skipif(not PACKAGES.exists(), reason="`npm ci` has not been run"),
    pytest.mark.filterwarnings("ignore:the runtime leaves behind"),
]

WIDTH, HEIGHT, FLOOR, BALL, GRAVITY = 160, 120, 60, 3, 360
TITLE = """</title><script>alert(1)</script> $title ${x} "a" 'b' &amp; é"""
DENSITY = {"wood": 0.5, "iron": 8, "rubber": 1}
TRIALS = (
    "picture",
    "stencils",
    "overlap",
    "piece",
    "blast",
    "pile",
    "placement",
    "objects",
    "cleanup",
    "withoutMatter",
)


def floored(**keys):
    materials = {name: {"density": density} for name, density in DENSITY.items()}
    level = siltworks.new(WIDTH, HEIGHT, versions={"debris": "rigid"}, materials=materials, **keys)
    level.edit("rect", material="stone", at=(0, FLOOR), size=(WIDTH, 5))
    return level


def with_objects():
    level = floored(edges={"bottom": "open"})
    level.edit("body", shape="ball", name="ball", material="rubber", at=(80, 17), radius=BALL)
    level.edit(
        "body", shape="box", name="crate", material="wood", at=(40, 90), size=(10, 4), angle=0.5, velocity=(30, 0)
    )
    level.edit("body", shape="box", name="sled", material="glass", at=(100, FLOOR - 2), size=(10, 4), velocity=(60, 0))
    level.edit("trigger", name="breach", when={"measure": "volume", "region": (0, FLOOR, 10, 4), "max": 0}, do=[])
    return level


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    folder, other = tmp_path_factory.mktemp("game"), tmp_path_factory.mktemp("objects")
    floored(name=TITLE).export("phaser", folder)
    with_objects().export("phaser", other)
    shutil.copy(other / "level.silt", folder / "objects.silt")
    shutil.copy(HERE / "phaser_trials.mjs", folder)
    return folder


@contextmanager
def served(folder):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = ["npm", "start", "--", "--host", "127.0.0.1", "--port", str(port), "--no-logs"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True, start_new_session=True) as server:
        try:
            yield next(found[0] for line in server.stdout if (found := re.search(r"http://[\w.]+:\d+", line)))
        finally:
            os.killpg(server.pid, signal.SIGTERM)


@pytest.fixture(scope="module", params=[("phaser", "4."), ("phaser3", "3.90.")], ids=["4", "3.90"])
def seen(request, exported, tmp_path_factory):
    package, version = request.param
    folder = shutil.copytree(exported, tmp_path_factory.mktemp(package) / "game")
    (folder / "node_modules").mkdir()
    (folder / "node_modules/phaser").symlink_to(PACKAGES / package)
    (folder / "node_modules/.bin").symlink_to(PACKAGES / ".bin")
    with served(folder) as url:
        command = ["node", HERE / "phaser_player.mjs", url, *TRIALS]
        done = subprocess.run(command, timeout=300, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    results = json.loads(done.stdout)
    assert results["game"]["resting"]["version"].startswith(version)
    return results


def test_a_click_blasts_a_hole_and_the_ball_that_slept_there_falls_through(seen):
    resting, blasted = seen["game"]["resting"], seen["game"]["blasted"]
    assert resting["ball"]["asleep"] and resting["ball"]["y"] == pytest.approx(FLOOR - BALL, abs=0.3)
    assert (resting["floor"], blasted["floor"]) == ([True, True], [True, False])
    assert FLOOR + 20 < blasted["ball"]["y"] < HEIGHT


def test_the_toolbar_pours_digs_and_restarts(seen):
    poured, restarted = seen["game"]["poured"], seen["game"]["restarted"]
    assert min(poured["volumes"]) > 20 and poured["floor"] == [False, False]
    assert (restarted["volumes"], restarted["floor"], restarted["ball"]) == ([0, 0], [True, True], None)


def test_the_game_fills_the_window_under_its_title(seen):
    game, canvas = seen["game"], seen["game"]["canvas"]
    assert game["title"] == game["heading"] == TITLE
    assert canvas["width"] / canvas["height"] == pytest.approx(WIDTH / HEIGHT, rel=0.01)
    assert canvas["y"] < 60 and canvas["y"] + canvas["height"] == pytest.approx(500, abs=2)


def test_both_renderers_show_the_worlds_picture_as_it_changes(seen):
    assert [picture["errors"] for picture in seen["picture"]] == [[0, 0], [0, 0]]


def test_only_what_the_camera_sees_is_painted_and_it_never_shows_a_stale_frame(seen):
    for picture in seen["picture"]:
        assert picture["unseen"] != picture["shown"] == picture["painted"]


def test_a_sprite_deposits_the_pixels_that_phaser_draws_for_it(seen):
    for drawn, wrong in seen["stencils"]:
        assert drawn > 20 and wrong <= 0.03 * drawn  # the GPU snaps a turned sprite's corners to its own grid


def test_a_sprite_touches_the_ground_with_its_lowest_opaque_pixel(seen):
    first_centre = -20 + 2 * (FLOOR + 0.5)
    reaches = [8 - 5, 10 - 5, 3 * 10]  # from its position down, when upright, flipped, and then scaled from its corner
    assert seen["overlap"] == {"heights": [first_centre - reach for reach in reaches], "outside": False}


def test_a_piece_takes_its_cells_place_and_then_falls_to_the_floor(seen):
    cut, landed = seen["piece"]["cut"], seen["piece"]["landed"]
    wood, iron = 30 * 6 * DENSITY["wood"], 6 * 12 * DENSITY["iron"]
    centre = [(wood * 55 + iron * 43) / (wood + iron), (wood * 23 + iron * 32) / (wood + iron)]
    assert [cut["x"], cut["y"], cut["mass"]] == pytest.approx([*centre, wood + iron], rel=1e-3)
    assert (seen["piece"]["moved"], seen["piece"]["left"]) == (4 * 34, 0)  # only the pillar has gone from the screen
    assert landed["asleep"] and landed["bottom"] == pytest.approx(FLOOR, abs=0.5)


def test_a_blast_pushes_bodies_in_reach_and_the_pieces_that_come_loose_with_it(seen):
    blast = seen["blast"]
    assert blast["charges"] == [[{"x": 370, "y": 210, "radius": 24}]]
    (left, left_asleep), (right, right_asleep), far = blast["crates"]
    assert left == pytest.approx(-right) and right > 0.5 and not (left_asleep or right_asleep)
    assert far == [0, True]
    at_once, soon, late = blast["rises"]
    assert at_once > 10 and soon > 1 and late == 0


def test_a_whole_pile_wakes_when_the_ground_under_it_goes(seen):
    pile = seen["pile"]
    assert pile["asleep"] == [True] * 4 and pile["asideAsleep"]
    assert min(pile["rows"]) > FLOOR + 20


def test_gravity_colliders_and_walls_follow_the_terrains_position_and_scale(seen):
    placed = seen["placement"]
    assert placed["fall"] == pytest.approx(GRAVITY * (20 / 60) ** 2 / 2, rel=0.05)
    assert placed["rest"] == pytest.approx([60, FLOOR - BALL], abs=0.3)
    assert 110 < placed["stop"][0] < WIDTH and placed["stop"][1] == pytest.approx(FLOOR - BALL, abs=0.3)
    assert (placed["tick"], placed["material"]) == (180, "stone")


def test_the_scenes_bodies_arrive_bounce_and_leave_by_an_open_edge(seen):
    objects = seen["objects"]
    ball, crate = objects["bodies"]["ball"], objects["bodies"]["crate"]
    assert [crate[key] for key in ("x", "y", "angle", "vx", "mass")] == pytest.approx([40, 90, 0.5, 30, 20])
    assert ball["mass"] == pytest.approx(math.pi * BALL**2)
    after_landing = objects["rows"][round(60 * math.sqrt(2 * 40 / GRAVITY)) :]
    assert FLOOR - BALL - min(after_landing) == pytest.approx(40 * (0.95 * 0.5) ** 2, rel=0.25)
    assert (objects["triggers"], list(objects["left"])) == ([["breach"]], ["ball", "sled"])


def test_a_body_slides_as_far_as_the_two_materials_friction_lets_it(seen):
    assert seen["objects"]["left"]["sled"] - 100 == pytest.approx(60**2 / (2 * 0.3 * 0.8 * GRAVITY), rel=0.1)


def test_nothing_outlives_a_terrain_or_its_scene(seen):
    census = seen["cleanup"]
    assert census["running"]["textures"] == census["empty"]["textures"] + 4
    assert census["destroyed"] == census["empty"]
    assert census["restarted"] == census["empty"]
    assert census["freed"] == "Error: the world has been freed"


def test_without_matter_it_keeps_the_scenes_time_and_passes_bodies_on(seen):
    plain = seen["withoutMatter"]
    assert (plain["bodies"], plain["tick"]) == ([[None, "ball"], [None, "crate"], [None, "sled"]], 61)
    missing, damaged = plain["refused"]
    assert missing == 'Error: the level "missing" has not loaded' and "level" in damaged


def test_the_export_has_the_whole_plugin_and_asks_for_the_packages_that_are_tested():
    files = phaser.files(Game("title", (WIDTH, HEIGHT), b"", {WASM: b""}, ["<b>ants</b>"]))
    plugin = Path(resources.__file__).parent / "runtime/phaser/siltworks"
    assert {f"siltworks/{script.name}" for script in plugin.iterdir()} <= files.keys()
    assert b"&lt;b&gt;ants&lt;/b&gt;" in files["index.html"]
    asked, tested = json.loads(files["package.json"]), json.loads(PACKAGES.with_name("package.json").read_text())
    assert (asked["dependencies"] | asked["devDependencies"]).items() <= tested["devDependencies"].items()
