import json

import msgspec
import numpy as np
import pytest

from sim.base.errors import InputError
from sim.base.units import Region
from sim.cells.sprites import PlacedSprite
from sim.edits.masks import Stencil
from tests.worlds import amounts, built, drawn, picture

EVERYWHERE = Region(-1000, -1000, 4000, 4000)


def written(pixels, material="stone", within=EVERYWHERE, **pose):
    """The edit as it is in a file."""
    stencil = Stencil.of(PlacedSprite.of(np.array(pixels)).placed(**pose), within, material)
    return json.loads(msgspec.json.encode(stencil))


def test_it_paints_its_cells_and_leaves_the_others():
    timeline = drawn("www www", written([[1, 0, 1], [0, 1, 0]]), written([[0, 0, 1]], "air"))
    assert picture(timeline) == ["#w.", "w#w"]


def test_it_is_clipped_to_the_world_and_whole_across_tiles():
    pixels = np.random.default_rng(0).random((300, 610)) < 0.5
    timeline = built((590, 280), written(pixels, at=(305 - 13, 150 - 5)))
    assert (amounts(timeline, "stone") == pixels[5:285, 13:603]).all()


def test_one_outside_the_world_paints_nothing():
    assert picture(built((2, 1), written([[1]], within=Region(0, 0, 2, 1), at=(50, 0.5)))) == [".."]


def test_a_large_disc_takes_little_room_in_a_file():
    y, x = np.indices((400, 400)) - 200
    assert len(json.dumps(written(x * x + y * y < 190**2))) < 2500


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"size": [30, 9]}, r"edits\[0\].bits: the bits are damaged"),
        ({"bits": "AAAA"}, "the bits are damaged"),
        ({"size": [60_000, 60_000]}, r"edits\[0\].size: .* past the limit"),
    ],
)
def test_damaged_bits_are_refused_on_reading(change, message):
    with pytest.raises(InputError, match=message):
        built((4, 4), written([[1, 1]]) | change)
