import numpy as np
import pytest

import siltworks
from scenes.model.looks import embedded
from sim.base.units import Region
from sim.base.validation import convert
from sim.edits.selection import pack_bits
from sim.model.look import Look

STROKE = {"points": [[5, 5]], "radius": 3, "color": "#ff0000"}
CLIP = {"at": [4, 4], "size": [2, 2]}


@pytest.mark.parametrize(
    ("decal", "cause"),
    [
        ({"pattern": "hills", "within": CLIP}, "only a stroke has `within`"),
        ({**STROKE, "within": {**CLIP, "bits": pack_bits(np.ones((3, 2), bool))}}, "within.bits: the bits are damaged"),
    ],
)
def test_a_bad_clip_is_refused(decal, cause):
    with pytest.raises(siltworks.InputError, match=cause):
        siltworks.new(16, 16).set_look({"backdrop": [decal]})


def test_a_stroke_s_clip_moves_with_it_when_the_world_is_resized(tmp_path):
    look = embedded(convert({"wall": [{**STROKE, "within": CLIP}]}, Look), tmp_path)
    (stroke,) = look.shifted(Region(-2, 1, 16, 16)).wall
    assert (stroke.points, stroke.within.at, stroke.within.size) == (((7, 4),), (6, 3), (2, 2))
