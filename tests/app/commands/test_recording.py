import sys
import tempfile
from pathlib import Path

import av
import numpy as np
import pytest
from av.video.reformatter import Colorspace
from PIL import Image

from scenes.output.framing import VIDEO, Framing, reduced
from scenes.output.recording import GifRecorder
from scenes.output.sides import A_COLOR, B_COLOR
from scenes.picture.painter import paint
from sim.base.units import Region
from sim.engine.timeline import Timeline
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


def last_frame(path):
    with Image.open(path) as film:
        film.seek(film.n_frames - 1)
        return np.asarray(film.convert("RGB"), int)


def test_every_picture_is_cropped_and_enlarged_cell_for_cell(command, tmp_path):
    write_scene(tmp_path / "scene.json")
    command("run scene.json --ticks 4 --png whole.png")
    command("run scene.json --ticks 4 --crop 3,9,12,8 --scale 3 --png part.png --gif part.gif --frames .")
    expected = pixels("whole.png")[9:17, 3:15].repeat(3, 0).repeat(3, 1)
    assert np.array_equal(pixels("part.png"), expected)
    assert np.array_equal(pixels("frame-000004.png"), expected)
    assert np.array_equal(last_frame("part.gif"), expected[..., :3])


def test_a_huge_crop_is_scaled_down_from_its_own_corner():
    world, crop = built((2500, 40), rect("sand", 900, 10, 1500, 25)).world, Region(301, 7, 2100, 30)
    assert np.array_equal(Framing(crop).draw(world, VIDEO), Image.fromarray(paint(world, crop)[..., :3]).reduce(2))


@pytest.mark.parametrize("first", [3, 8])
def test_a_recording_begins_at_any_tick_of_a_saved_scene(command, tmp_path, first):
    write_scene(tmp_path / "scene.json")
    whole = command("run scene.json --ticks 10 --frames whole --json").json
    command("run scene.json --ticks 6 --save saved.json")
    part = command(f"run saved.json --ticks 4 --from {first} --frames part --json").json
    whole_frames, frames = ([each.read_bytes() for each in sorted(Path(name).iterdir())] for name in ("whole", "part"))
    assert frames == whole_frames[first:]
    assert (part["tick"], part["hash"]) == (10, whole["hash"])


def test_an_mp4_is_what_a_browser_plays_in_real_time_and_true_colours(command, tmp_path):
    write_scene(tmp_path / "scene.json", rect("lava", 30, 24, 10, 6))
    assert command("run scene.json --ticks 29 --scale 4 --mp4 out.mp4 --png last.png").status == 0
    with av.open("out.mp4") as film:
        video, frames = film.streams.video[0], list(film.decode(video=0))
        assert (video.name, video.pix_fmt, len(frames), film.duration) == ("h264", "yuv420p", 30, av.time_base // 2)
        assert frames[-1].colorspace == Colorspace.ITU709
        shown = frames[-1].to_ndarray(format="rgb24", src_colorspace="ITU709", dst_color_range="JPEG")
        assert abs(shown - pixels("last.png")[..., :3].astype(int)).mean() < 2.5
    assert Path("out.mp4").read_bytes().index(b"moov") < Path("out.mp4").read_bytes().index(b"mdat")


def test_an_mp4_with_odd_sides_is_padded(command, tmp_path):
    command("run --ticks 0 --crop 0,0,15,9 --mp4 out.mp4", write_scene(tmp_path / "scene.json"))
    with av.open("out.mp4") as film:
        assert [(frame.width, frame.height) for frame in film.decode(video=0)] == [(16, 10)]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--gif out --crop 40,0,9,9", "the crop 40,0,9,9 is not within the 48×2000 world"),
        ("--png out --crop 1,2,3", "expected X,Y,W,H"),
        ("--png out --crop 1,2,0,3", "W and H above 0"),
        ("--png out --scale 9", "432×18,000 pixels is past the limit for a picture, of 16,384 a side"),
        ("--gif out --scale 3", "144×6,000 pixels is past the limit for a GIF or an MP4, of 4,096 a side"),
        ("--gif out --from 1000000001", "--from: tick 1,000,000,001 is past the end of the run"),
        ("--gif out --mp4 out", "--mp4 would overwrite --gif"),
        ("--scale 2", "--scale: it needs --png, --gif, --mp4 or --frames"),
        ("--frames new --mp4 out", "MP4 needs PyAV; install Siltworks with its `mp4` extra"),
    ],
)
@pytest.mark.parametrize("name", ["run", "compare"])
def test_what_cannot_be_recorded_is_refused_before_the_run(command, tmp_path, monkeypatch, name, flags, cause):
    monkeypatch.setitem(sys.modules, "av", None)
    result = command(f"{name} --ticks 1000000000 {flags}", write_scene(tmp_path / "scene.json", size=[48, 2000]))
    assert result.status == 2
    assert (cause if name == "run" else cause.split(" pixels is ")[-1]) in result.err
    assert [path.name for path in tmp_path.iterdir()] == ["scene.json"]


@pytest.mark.parametrize("flag", ["--from", "--every"])
def test_a_flag_of_recordings_says_that_it_does_nothing_to_a_picture(command, tmp_path, flag):
    result = command(f"run --ticks 2 --png out.png {flag} 1", write_scene(tmp_path / "scene.json"))
    assert (result.status, result.err) == (
        0,
        f"siltworks: warning: {flag} has no effect without --gif, --mp4 or --frames\n",
    )


def test_ctrl_c_leaves_no_part_of_a_recording(command, tmp_path, monkeypatch):
    def step(timeline, usual=Timeline.step):
        if timeline.tick == 5:
            raise KeyboardInterrupt
        usual(timeline)

    monkeypatch.setattr(Timeline, "step", step)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    assert command("run --ticks 9 --gif out.gif --mp4 out.mp4", write_scene(tmp_path / "scene.json")).status == 130
    assert [path.name for path in tmp_path.iterdir()] == ["scene.json"]


def test_a_comparison_shows_both_sides_under_their_labels(command, tmp_path):
    write_scene(tmp_path / "scene.json")
    command("run scene.json --ticks 9 --png a.png")
    command("run scene.json --ticks 9 --set gravity=none --png b.png")
    assert command("compare scene.json --ticks 9 --seeds 2 --b gravity=none --png ab.png --frames .").status == 0
    both = pixels("ab.png")
    assert np.array_equal(both, pixels("frame-000009.png"))
    assert len(list(tmp_path.glob("frame-*"))) == 10
    for half, name, color in zip((both[:, :160], both[:, -160:]), "ab", (A_COLOR, B_COLOR), strict=True):
        assert np.array_equal(half[-32:, :48], pixels(f"{name}.png")[..., :3])
        assert abs(half[:-32].astype(int) - list(bytes.fromhex(color[1:]))).max(axis=2).min() < 30
    assert not np.array_equal(both[:-32, 20:160], both[:-32, -140:])


def test_a_video_keeps_its_size_when_the_world_changes_its_own(tmp_path):
    with GifRecorder(tmp_path / "out.gif", every=1) as recorder:
        recorder.observe(built((16, 8)).world)
        recorder.observe(tall := built((8, 8), rect("stone", 0, 0, 8, 8)).world)
        recorder.finish(tall)
    assert np.array_equal(last_frame(tmp_path / "out.gif")[:, 4:12], paint(tall)[..., :3])
