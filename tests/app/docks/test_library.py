from PySide6.QtWidgets import QComboBox

from app import preferences
from app.dialogs.material_groups import groups_of
from app.ui.prompts import FormDialog
from sim.model.material import Material
from sim.model.materials import built_in
from tests.scenes.test_library import EATS, GOO, TRAPDOOR
from tests.worlds import rect, scene

FIRST_RELEASE_STAMP = (
    '{"size":[2,2],"materials":["air","stone","goo"],"data":"KLUv/SAgvQAAiAEAAAEBDAABAg4AAQIHAAEAAQA7sAQ="}'
)


def click_entry(user, name):
    dock = user.window.library
    dock.show_and_raise()
    item = user.until(
        lambda: next((each for n in range(dock.list.count()) if (each := dock.list.item(n)).text() == name), None)
    )
    user.click_at(dock.list.viewport(), dock.list.visualItemRect(item).center())


def test_a_prefab_and_a_material_are_kept_in_a_team_folder_and_used_in_another_scene(editor, tmp_path):
    user = editor(scene((96, 64), *TRAPDOOR, materials=GOO, reactions=EATS))
    (dock := user.window.library).show_and_raise()
    user.click(dock.browse)
    user.choose_file(tmp_path)
    user.keys("V")
    user.drag((0, 0), (29, 29))
    user.until(dock.keep_selection.isEnabled)
    user.click(dock.keep_selection)
    user.give_name("trap/door")
    user.window.materials.choose("goo")
    user.click(dock.keep_material)
    user.until(lambda: dock.list.count() == 2)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["goo.material", "trap%2Fdoor.prefab"]

    other = editor()
    click_entry(other, "goo")
    other.until(lambda: other.bridge.context.material == "goo")
    click_entry(other, "trap/door")
    other.until(lambda: other.bridge.context.clipboard)
    other.drag((45, 25))
    assert (list(other.objects), other.volumes) == (["door", "hinge", "sign", "open"], {"goo": 6, "crust": 36})
    assert other.status.done == ["Add goo", "Paste"]


def test_a_stamp_of_the_first_release_is_listed_and_a_damaged_file_says_why(editor):
    user = editor(scene((96, 64), materials={"goo": {"like": "honey"}}))
    (preferences.own_library() / "old%20one.stamp").write_text(FIRST_RELEASE_STAMP)
    (preferences.own_library() / "broken.prefab").write_text("{")
    click_entry(user, "broken")
    assert "broken.prefab" in user.answer("OK")
    click_entry(user, "old one")
    user.until(lambda: user.bridge.context.clipboard)
    user.drag((20, 20))
    assert user.volumes == {"stone": 2, "goo": 2}


def test_a_material_is_renamed_and_deleted_and_both_undo(editor):
    user = editor(scene((96, 64), rect("crust", 0, 0, 5, 5), materials=GOO))
    user.window.materials.choose("crust")
    user.click(user.window.materials.edit)
    dialog = user.window.action_sets.scene.material_editor
    user.click(dialog.rename)
    user.give_name("scab")
    user.until(lambda: dialog.title.text() == "scab")
    assert user.volumes == {"scab": 25}
    user.click(dialog.delete)
    form = user.dialog(FormDialog)
    user.choose(form.findChild(QComboBox), "brick")
    user.click(form.confirm)
    assert user.volumes == {"brick": 25}
    user.ask(lambda session: session.return_to(0))
    assert user.volumes == {"crust": 25}


def test_the_editor_shows_only_what_applies_and_every_property_applies_to_something():
    shown = {name: {key for keys in groups_of(each).values() for key in keys} for name, each in built_in().items()}
    assert set().union(*shown.values()) == set(Material.__struct_fields__)
    assert shown["water"].isdisjoint({"texture", "repose_degrees", "ignites_at", "modulus"})
