import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from editor.model.document import Document
from editor.model.gestures import Gesture
from scenes import examples
from scenes.format import reader, writer
from sim.edits.blast import Blast
from sim.edits.settings import Use
from sim.engine.catalogue import FAMILIES
from sim.measures.registry import volumes, world_hash
from tests.sim.rules.blast.blasting import VERSIONS, ball, blast, blasted, circle, speed
from tests.worlds import measure, rect, scene, settle, unexpected

LEVEL = (
    rect("earth", 0, 70, 200, 30),
    rect("sand", 20, 55, 50, 15),
    rect("water", 130, 70, 50, 15),
    rect("brick", 95, 20, 8, 50),
    ball("ball", 85, 66),
)
BARE = {"blast.smoke": 0, "blast.cracks": 0}  # what only `vented` leaves behind has its own tests
TEN = [blast(15 + 19 * nth, 62 + nth % 3 * 5, 5 + nth, tick=118) for nth in range(10)]


@pytest.fixture(params=[version.id for version in FAMILIES["blast"].versions])
def version(request):
    return request.param


def level(version, *edits):
    return scene((200, 100), *LEVEL, *edits, **VERSIONS | {"blast": version})


def reopened(saved):
    return reader.from_document(writer.to_document(saved), Path(), unexpected)


def hash_at(timeline, tick):
    timeline.seek(tick)
    return world_hash(timeline.world)


@pytest.mark.parametrize("radius", [0, 1, 5, 12.5, 25])
def test_the_crater_in_stone_is_the_circle_of_that_radius(version, radius):
    ground = rect("stone", 0, 0, 150, 70)
    crater = blasted((150, 70), ground, blast(62, 33, radius), ticks=30, blast=version, parameters=BARE)
    carved = blasted((150, 70), ground, circle("air", 62, 33, radius))
    assert np.array_equal(crater.world.cells.material, carved.world.cells.material)


def test_bedrock_is_not_broken_in_the_grid_or_in_a_body(version):
    block = {"op": "body", "shape": "sprite", "at": [30, 20], "rows": ["####"] * 4, "material": "bedrock"}
    floor = rect("bedrock", 0, 25, 60, 15)
    timeline = blasted((60, 40), floor, block, blast(28, 22, 20), ticks=30, blast=version, parameters=BARE)
    assert volumes(timeline.world) == {"bedrock": 916}


def test_bodies_fly_outward_and_the_near_and_light_go_fastest(version):
    balls = ball("near", 120, 100), ball("far", 100, 60), ball("iron", 80, 100, material="iron"), ball("out", 100, 170)
    timeline = blasted((200, 200), *balls, blast(100, 100, 12), ticks=16, blast=version, gravity="none")
    near, far, iron, _ = timeline.world.bodies.all()
    assert near.vx > 20 * abs(near.vy)
    assert -far.vy > 20 * abs(far.vx)
    assert near.vx > -far.vy > 0
    assert near.vx > -iron.vx > 0
    assert speed(timeline, "out") == 0


def test_what_a_crater_cuts_loose_is_debris_and_is_pushed(version):
    timeline = blasted((80, 80), rect("stone", 38, 30, 5, 50), blast(40, 60, 9), ticks=12, blast=version, gravity=0)
    (top,) = timeline.world.bodies.all()
    assert top.shape == "debris"
    assert top.vy < -10


@pytest.mark.parametrize(("debris", "damaged"), [("pixel", True), ("rigid", False)])
def test_a_body_made_of_cells_is_damaged_if_its_family_allows(version, debris, damaged):
    slab = {"op": "body", "shape": "sprite", "at": [50, 50], "rows": ["#" * 40] * 6, "material": "stone"}
    timeline = blasted((100, 100), slab, blast(50, 49, 8), ticks=12, blast=version, debris=debris, gravity=0)
    assert len(timeline.world.bodies.all()) == 1 + damaged
    assert volumes(timeline.world)["stone"] == (240 - 92 if damaged else 240)


def test_ten_blasts_in_one_tick_repeat_after_a_rewind_a_save_and_in_a_new_process(version, tmp_path):
    original = level(version, *TEN)
    timeline = original.open(threads=1)
    timeline.seek(123)
    assert version == "radial" or (timeline.world.blasts.fronts and timeline.world.blasts.grains.size)
    writer.write(original.at(timeline, flatten=True), path := tmp_path / "mid-front.json")
    expected = hash_at(timeline, 200)
    for back_to in (125, 119, 3):
        timeline.seek(back_to)
        assert hash_at(timeline, 200) == expected
    assert hash_at(reader.read(path, unexpected).open(threads=3), 200) == expected
    command = [
        sys.executable,
        "-c",
        "from app.cli import main; main()",
        "run",
        str(path),
        "--restart",
        "--ticks",
        "200",
    ]
    printed = subprocess.run([*command, "--json"], capture_output=True, check=True, text=True).stdout
    assert json.loads(printed)["hash"] == expected


def test_the_schedulers_agree(version):
    runs = [level(version, *TEN).overridden({"scheduler": name}, unexpected).open() for name in ("active", "full")]
    assert hash_at(runs[0], 300) == hash_at(runs[1], 300)


def test_an_undone_blast_leaves_no_trace(version):
    document, untouched = Document(level(version)), level(version).open()
    document.timeline.seek(10)
    document.edit(Blast(at=(90, 64), radius=20), Gesture.named("Blast"))
    assert hash_at(document.timeline, 60) != hash_at(untouched, 60)
    document.undo()
    for tick in range(document.timeline.tick, document.timeline.tick + 101):
        assert hash_at(document.timeline, tick) == hash_at(untouched, tick)


@pytest.mark.parametrize("saved_at", [0, 2])
def test_a_blast_at_tick_0_survives_flattening(version, saved_at):
    original = level(version, blast(90, 64, 14, tick=0), rect("wood", 80, 50, 30, 4))
    timeline = original.open()
    timeline.seek(saved_at)
    flat = reopened(original.at(timeline, flatten=True))
    assert flat.start
    assert hash_at(flat.restarted().open(), 0) == hash_at(original.open(), 0)
    assert hash_at(flat.restarted().open(), 40) == hash_at(flat.open(), 40) == hash_at(timeline, 40)
    assert measure(timeline, "volume", "brick") < 400


@pytest.mark.parametrize("size", [(1, 1), (1, 40), (70, 30)])
@pytest.mark.parametrize(("x", "y"), [(0, 0), (-3, 5), (75, -4), (1e9, -1e9)])
def test_absurd_blasts_are_safe(version, size, x, y):
    ground = rect("stone", 0, 0, *size), rect("sand", 0, 0, 9, 9)
    timeline = settle(blasted(size, *ground, blast(x, y, 1e9), blast(x, y, 0), ticks=2, blast=version), within=900)
    if version == "vented":  # a grain that its smoke has kept waiting looks for room once a second
        timeline.seek(timeline.tick + 60)
    assert ("stone" in volumes(timeline.world)) == (x == 1e9 and size != (1, 1))
    assert "at most 512 cells" in timeline.world.notices[0]
    assert timeline.world.blasts.save() is None


def test_a_toggle_mid_front_loses_nothing():
    timeline = blasted((100, 60), rect("sand", 0, 30, 100, 30), blast(50, 32, 10), ticks=4)
    timeline.add(Use(family="blast", version="radial"))
    assert measure(settle(timeline, within=900), "volume", "sand", region=(0, 0, 100, 60)) == 3000


@pytest.mark.parametrize("change", [{"blast": "radial"}, {"blast.wind": 200}, {"blast.sound": 60}])
def test_each_switch_changes_the_bunker_example(change):
    bunker, places = reader.read(examples.paths()["bunker"], unexpected), set()
    for changes in ({}, change):
        timeline = bunker.overridden(changes, unexpected).open()
        timeline.seek(60)
        places.add(measure(timeline, "body.x", body="exposed"))
    assert len(places) == 2
