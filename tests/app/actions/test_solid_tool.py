from editor.marks import TextMark
from tests.worlds import rect, scene

SHELF = scene((96, 64), rect("brick", 0, 0, 10, 64), rect("wood", 10, 20, 24, 5), rect("jelly", 50, 10, 8, 8))


def solid_cells(user):
    return user.ask(lambda session: session.world.solids.cells.copy())


def test_a_click_makes_the_previewed_solid_and_undo_gives_the_terrain_back(editor):
    user = editor(SHELF)
    user.keys("Shift+S")
    user.click(user.option("Pin"))
    user.move((20, 22))
    user.until(lambda: TextMark((20, 22), "120 cells, 5 pinned") in user.bridge.frame.marks)
    user.drag((20, 22))
    user.until(lambda: not user.cells_of("wood"))
    assert user.volumes["wood"] == 120
    user.run_to(30)
    assert 22.5 < solid_cells(user)["y"].mean() < 23.5
    assert (user.colors_shown([(20, 22)]) == user.colors_painted([(20, 22)])).all()
    user.keys("Ctrl+Z")
    assert len(user.cells_of("wood")) == 120


def test_a_drag_takes_all_terrain_in_its_rectangle(editor):
    user = editor(SHELF)
    user.keys("Shift+S")
    user.drag((30, 5), (60, 30))
    user.until(lambda: not user.cells_of("jelly"))
    assert len(solid_cells(user)) == 64 + 4 * 5
    user.run_to(60)
    assert solid_cells(user)["y"].mean() > 40
