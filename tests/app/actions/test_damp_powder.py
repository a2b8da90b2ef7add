from editor.model.document import Document
from tests.worlds import scene


def test_the_damp_option_paints_powder_that_holds_water_and_leaves_solids_dry(editor):
    user = editor(Document(scene((96, 64), catalogue=2)))
    user.click(user.option("Damp"))
    user.paint("stone", (10, 50), (30, 50), radius=3)
    assert "water" not in user.volumes
    user.paint("sand", (50, 50), (70, 50), radius=3)
    assert user.volumes["water"] == user.volumes["sand"] * 410 / 4096
