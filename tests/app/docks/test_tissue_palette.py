from tests.worlds import scene


def test_tissue_from_the_palette_forms_pores_and_the_view_keeps_up(editor):
    user = editor(scene((96, 96), gravity="none"))
    user.paint("tissue", (48, 48), radius=24)
    painted = user.cells_of("tissue")
    user.screen()
    user.run_to(200)
    assert len(user.cells_of("tissue")) == len(painted)
    assert len(painted - user.cells_of("tissue")) > 100
    cells = sorted(painted)
    assert (user.colors_shown(cells) == user.colors_painted(cells)).all()
