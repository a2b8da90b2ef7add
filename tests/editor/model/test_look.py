import pickle

import pytest
from PIL import Image

from editor.model.document import Document
from editor.model.gestures import Gesture
from editor.requests import comparison_requests, file_requests, look_requests, material_requests, scene_requests
from editor.worker.session import Session
from scenes.model.image_edit import ImageEdit
from sim.base.errors import InputError
from sim.base.units import Region
from sim.model.look import PRESETS, Decal
from tests.worlds import rect, scene, unexpected

STROKE = Decal(points=((4, 5),), color="#ff0000")


@pytest.fixture
def session():
    made = Session(Document(scene((24, 16), rect("sand", 2, 0, 4, 4))), unexpected, lambda task: True)
    yield made
    made.close()


def look_of(session):
    """The one that the document, and every world that is shown, agree on."""
    session.prepare_frame()
    (look,) = {session.document.scene.look, *(each.world.scenery.look for each in session.timelines)}
    return look


def image(path, size):
    Image.new("RGBA", size, "teal").save(path)
    return path


def test_changing_undoing_and_redoing_a_look_leave_the_run_alone(session):
    session.run_to(3)
    look_requests.choose_preset(session, "night")
    assert session.document.unsaved
    session.run_to(6)
    world = session.world
    session.undo()
    assert (look_of(session), session.document.unsaved, session.world.tick) == (None, False, 6)
    session.run_to(9)
    session.redo()
    assert (look_of(session), session.world.tick) == (PRESETS["night"], 9)
    assert session.world is world


@pytest.mark.parametrize(
    "step",
    [
        lambda session: session.document.bake(),
        lambda session: material_requests.add(session, "grit", "sand"),
        lambda session: material_requests.rename(session, material_requests.add(session, "grit", "sand"), "silt"),
        lambda session: scene_requests.resize(session, Region(0, 0, 30, 20), "Resize"),
        scene_requests.upgrade,
    ],
)
def test_the_look_outlasts_a_step_that_rebuilds_the_timeline_and_its_undo(session, step):
    comparison_requests.compare(session, {"gravity": "none"}, ())
    look_requests.choose_preset(session, "dusk")
    session.run_to(2)
    step(session)
    assert look_of(session) == PRESETS["dusk"]
    steps = len(session.document.history.past)
    for done, look in ((1, PRESETS["dusk"]), (0, None), (steps, PRESETS["dusk"])):
        session.return_to(done)
        assert look_of(session) == look


def test_a_crop_keeps_painting_on_the_land(session):
    look_requests.add(session, "wall", STROKE, Gesture.named("Paint"))
    scene_requests.resize(session, Region(3, 1, 10, 10), "Crop")
    assert look_of(session).wall[0].points == ((1, 4),)
    session.undo()
    assert look_of(session).wall == (STROKE,)


@pytest.mark.parametrize(("layer", "painted"), [("backdrop", [False, True]), ("wall", [True, False])])
def test_a_new_image_covers_painting_except_on_the_backdrop(session, tmp_path, layer, painted):
    look_requests.add(session, layer, STROKE, Gesture.named("Paint"))
    look_requests.add_image(session, layer, image(tmp_path / "art.png", (4, 4)))
    assert [decal == STROKE for decal in getattr(look_of(session), layer)[-2:]] == painted


def test_presets_keep_the_users_own_decals_even_by_way_of_plain(session):
    look_requests.add(session, "backdrop", STROKE, Gesture.named("Paint"))
    look_requests.choose_preset(session, "plain")
    assert look_of(session) is None
    look_requests.choose_preset(session, "night")
    assert look_of(session).backdrop == (*PRESETS["night"].backdrop, STROKE)


@pytest.mark.parametrize(
    ("layer", "size", "placed"),
    [
        ("backdrop", (24, 16), ((0, 0), 1, False)),
        ("backdrop", (12, 4), ((-12, 0), 4, False)),
        ("backdrop", (1, 1), ((4, 0), 16, True)),
        ("wall", (4, 4), ((10, 6), 1, False)),
        ("foreground", (48, 16), ((0, 4), 0.5, False)),
    ],
)
def test_a_new_image_fits_the_world(session, tmp_path, layer, size, placed):
    look_requests.add_image(session, layer, image(tmp_path / "art.png", size))
    decal = getattr(look_of(session), layer)[-1]
    assert (decal.at, decal.scale, decal.repeat) == placed


def test_bad_input_is_refused_and_leaves_no_trace(session, tmp_path):
    (tmp_path / "notes.png").write_text("not an image")
    with pytest.raises(InputError, match=r"notes\.png.*not an image"):
        look_requests.add_image(session, "wall", tmp_path / "notes.png")
    with pytest.raises(InputError, match="ambient"):
        look_requests.change(session, "ambient", "reddish", Gesture.named("Change"))
    assert (look_of(session), session.document.history.past) == (None, [])


def test_a_saved_or_recovered_scene_holds_its_images_and_guards_their_files(session, tmp_path):
    look_requests.add_image(session, "foreground", art := image(tmp_path / "art.png", (4, 4)))
    look, folder = look_of(session), tmp_path / "scenes"
    folder.mkdir()
    file_requests.save(session, folder / "level.json")
    file_requests.open_file(session, folder / "level.json")
    with pytest.raises(InputError, match="overwrite its own input"):
        file_requests.export(session, "png", art, 1, ())
    art.unlink()
    file_requests.recover(session, folder / "level.json", None, None)
    assert look_of(session) == look == pickle.loads(pickle.dumps(session.document.scene)).look


def test_new_and_imported_scenes_have_a_look_that_importing_again_keeps(session, tmp_path):
    for kind, preset in (("Hills", "day"), ("Tank", "studio")):
        file_requests.new(session, kind, (16, 16), 1)
        assert look_of(session) == PRESETS[preset]
    file_requests.import_image(session, ImageEdit(path=str(image(tmp_path / "land.png", (8, 8))), mask="dark"))
    assert look_of(session) == PRESETS["day"]
    look_requests.choose_preset(session, "night")
    scene_requests.import_again(session)
    assert (session.document.history.past[-1].label, look_of(session)) == ("Import again", PRESETS["night"])
