import numpy as np

from editor.model.document import Document
from scenes.format import reader
from scenes.model import generators
from scenes.picture.ants import HEAD
from sim.measures.registry import world_hash
from tests.app.driver import RIGHT
from tests.sim.rules.ants.colonies import ants
from tests.worlds import rect, scene, unexpected


def count(driver):
    return driver.ask(lambda session: session.world.ants.census().living)


def test_ants_are_painted_from_the_palette_erased_and_saved(editor, tmp_path):
    driver = editor()
    palette = driver.window.materials
    driver.click(palette.ants)
    driver.drag((20, 20), (22, 20), (60, 20))
    assert count(driver) == 20
    assert driver.status.done == ["Paint ants"]
    driver.until(lambda: driver.window.status_bar.ants.text() == "20 ants, 0 carrying, 0 food delivered")
    driver.bridge.context.radius = 8
    driver.drag((60, 20), button=RIGHT)
    assert count(driver) == 10
    driver.ask(lambda session: session.document.save(tmp_path / "ants.json"))
    assert world_hash(reader.read(tmp_path / "ants.json", unexpected).open().world) == driver.hash
    driver.keys("Ctrl+Z")
    assert count(driver) == 20


def test_the_palette_lights_what_would_be_painted_and_finds_ants_by_name(editor):
    driver = editor()
    palette = driver.window.materials
    driver.type_in(palette.search, "ants")
    assert (driver.viewport.tool.name, palette.ants.isChecked()) == ("Ants", True)
    driver.paint("stone", (5, 5))
    assert (driver.cells_of("stone"), count(driver), palette.ants.isChecked()) == ({(5, 5)}, 0, False)


def test_the_view_keeps_up_with_walking_ants(editor):
    driver = editor(scene((200, 140), ants(64, 64, 60), gravity="none"))
    for tick in (40, 41, 130):
        driver.run_to(tick)
    cells = [(x, y) for x in range(200) for y in range(0, 140, 2)]
    assert np.array_equal(driver.colors_shown(cells), driver.colors_painted(cells))


def test_the_top_down_switch_turns_gravity_off_and_back_and_hides_the_strip(editor):
    driver = editor(scene((96, 64), rect("dirt", 0, 40, 96, 24), ants(30, 39), gravity=200))
    view = driver.window.action_sets.view
    driver.until(lambda: view.strip.isVisible() and view.strip.pixels.size)
    assert np.argwhere((view.strip.pixels == HEAD).all(axis=2))[:, 1].tolist() == [30]
    view.top_down.trigger()
    assert (driver.status.settings.gravity, view.strip.isVisible()) == (0, False)
    view.top_down.trigger()
    assert (driver.status.settings.gravity, view.strip.isVisible()) == (200, True)
    driver.keys("Ctrl+Z")
    assert (driver.status.settings.gravity, view.top_down.isChecked()) == (0, True)


def test_the_ant_farm_template_is_three_fifths_ground_with_a_home_food_and_ants(editor):
    driver = editor(Document(generators.generate("Ant farm", (200, 120), 3)))
    found = driver.volumes
    assert 0.59 < (found["dirt"] + found["sand"] + found["wet sand"]) / (200 * 120) <= 0.6
    assert min(y for _, y in driver.cells_of("home")) < 48 <= max(y for _, y in driver.cells_of("home"))
    assert driver.status.settings.versions["powder"] == "load"
    driver.run_to(600)
    census = driver.bridge.frame.ants
    assert (census.living, census.carrying > 0, census.delivered > 0) == (100, True, True)
