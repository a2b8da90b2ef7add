import numpy as np
from PIL import Image

from scenes.output.framing import reduced
from scenes.output.recording import GifRecorder
from scenes.picture.painter import paint
from tests.app.commands.sample_files import write_scene
from tests.worlds import built, rect

pytest_plugins = ["tests.app.command_line"]


def pixels(path):
    with Image.open(path) as image:
        return np.asarray(image)


def test_frames_run_from_the_first_tick_to_the_last(command, tmp_path):
    write_scene(tmp_path / "scene.json")
    command("run scene.json --ticks 0 --png first.png")
    assert command("run scene.json --ticks 5 --frames new/film --png last.png").status == 0
    frames = sorted((tmp_path / "new/film").iterdir())
    assert [frame.name for frame in frames] == [f"frame-00000{nth}.png" for nth in range(6)]
    assert np.array_equal(pixels(frames[0]), pixels("first.png"))
    assert np.array_equal(pixels(frames[-1]), pixels("last.png"))


def test_a_shorter_recording_replaces_all_of_a_longer_one(command, tmp_path):
    write_scene(tmp_path / "scene.json")
    command("run scene.json --ticks 9 --frames .")
    command("run scene.json --ticks 9 --frames . --every 4 --png last.png")
    assert len(list(tmp_path.glob("frame-*"))) == 4
    assert np.array_equal(pixels("frame-000003.png"), pixels("last.png"))


def test_a_gif_plays_in_real_time(command, tmp_path):
    command("run --ticks 60 --gif out.gif", write_scene(tmp_path / "scene.json"))
    with Image.open("out.gif") as gif:
        assert (gif.n_frames, gif.info["duration"], gif.size) == (21, 50, (48, 32))


def test_a_file_in_place_of_the_folder_is_refused(command, tmp_path):
    result = command("run --ticks 1 --gif out.gif --frames scene.json", write_scene(tmp_path / "scene.json"))
    assert (result.status, result.err) == (2, "siltworks: scene.json: cannot make this folder: it is a file\n")
    assert [path.name for path in tmp_path.iterdir()] == ["scene.json"]


def test_an_abandoned_gif_leaves_the_old_one(tmp_path):
    (path := tmp_path / "out.gif").write_text("old")
    recorder = GifRecorder(path)
    recorder.observe(built((8, 8)).world)
    recorder.abandon()
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]


def test_a_picture_reduced_in_tiles_has_no_seam():
    world = built((2500, 40), rect("sand", 900, 10, 1500, 25)).world
    whole = Image.fromarray(paint(world)).convert("RGB").reduce(3)
    assert np.array_equal(reduced(world.size, 1000, lambda region: paint(world, region)), whole)
