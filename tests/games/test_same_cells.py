"""What passed in the editor is what runs in the game."""

import os
import shutil
import subprocess
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

from scenes import examples
from scenes.format import reader
from scenes.runtime.game import LINUX_ARM, WINDOWS
from scenes.runtime.level import level_of
from sim.edits.ants import AddAnts, RemoveAnts
from sim.edits.bodies import BodyEdit
from sim.edits.detach import Detach
from sim.edits.holding import HoldEdit
from sim.edits.joints import JointEdit
from sim.edits.playtest import Input, Spawn
from sim.edits.solids import MakeSolid
from sim.embedded.tick import choices
from sim.engine.triggers import Trigger
from sim.measures.registry import MEASURES
from tests.games import playing
from tests.games.playing import assert_same, in_editor, in_runtime, meddling
from tests.pins import frozen
from tests.worlds import unexpected

ACTORS = BodyEdit | HoldEdit | JointEdit | Detach | MakeSolid | AddAnts | RemoveAnts | Spawn | Input
EXAMPLES = {f"examples/{path.stem}": path for path in sorted(Path(examples.__file__).parent.glob("*.json"))}
SCENES = [*EXAMPLES, *frozen.SCENES, "unscheduled"]


def read(name):
    if name == "unscheduled":  # the frozen scene of that version has tissue
        return read("cells/liquid-pressure").overridden({"scheduler": "full"}, lambda _: 0)
    if name in EXAMPLES:
        return reader.read(EXAMPLES[name], unexpected)
    return reader.from_document({"siltworks": 1} | frozen.document(name), frozen.FOLDER, unexpected)


def of_cells_alone(edit):
    if isinstance(edit, Trigger):
        return MEASURES[edit.when.measure].formula and all(map(of_cells_alone, edit.do))
    return not isinstance(edit, ACTORS)


@cache
def played(name):
    """The scene without its actors, as a level, and what the editor makes of that. None if any more stays behind."""
    scene = read(name).restarted()
    scene = replace(scene, edits=tuple(filter(of_cells_alone, scene.edits))).overridden({"debris": "off"}, lambda _: 0)
    timeline = scene.open(threads=1)
    if (level := level_of(timeline.world, timeline.later)).left_behind:
        return None
    return level.data, scene.size, in_editor(timeline, meddling(scene.size)), scene.settings.versions


def play(player, name, folder):
    if not played(name):
        pytest.skip("it is about magnets or tissue, or starts with actors")
    level, size, ours, _ = played(name)
    assert_same(ours, theirs := in_runtime(player, level, size, meddling(size), folder))
    return [each.checksum for each in theirs]


@pytest.fixture(scope="module")
def wine_player(tmp_path_factory):
    if not shutil.which("wine"):
        pytest.skip("there is no Wine")
    folder = tmp_path_factory.mktemp("wine")
    settings = f"WINEPREFIX={os.environ.get('WINEPREFIX', folder / 'prefix')}", "WINEDEBUG=-all"
    (folder / "prefix").mkdir()
    # Left to itself, the server stops after each program, and can drop one that starts just then.
    for command in (["wineserver", "-p"], ["wine", "wineboot"]):  # what they leave running must hold no pipe of ours
        subprocess.run(["env", *settings, *command], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    yield ["env", *settings, "wine", playing.compiled("player.c", folder, WINDOWS)]
    subprocess.run(["env", *settings, "wineserver", "-k"])


@pytest.fixture(scope="module")
def arm_player(tmp_path_factory):
    if not shutil.which("qemu-aarch64"):
        pytest.skip("there is no qemu")
    program = playing.compiled("player.c", tmp_path_factory.mktemp("arm"), LINUX_ARM)
    return ["qemu-aarch64", "-L", "/usr/aarch64-linux-gnu", program]


@pytest.mark.parametrize("name", SCENES)
def test_c_and_node_give_the_editors_cells_and_picture(name, c_player, node_player, tmp_path):
    assert play(c_player, name, tmp_path) == play(node_player, name, tmp_path)


@pytest.mark.parametrize("name", EXAMPLES)
def test_windows_does_too(name, c_player, wine_player, tmp_path):
    assert play(wine_player, name, tmp_path) == play(c_player, name, tmp_path)


@pytest.mark.parametrize("name", [name for name in SCENES if name.startswith("cells/")])
def test_arm_does_too(name, c_player, arm_player, tmp_path):
    assert play(arm_player, name, tmp_path) == play(c_player, name, tmp_path)


def test_those_scenes_use_every_version_that_acts_on_cells():
    used = {choice for name in SCENES if played(name) for choice in played(name)[3].items()}
    assert {choice for choice in choices() if choice[0] not in ("debris", "coupling")} <= used
