import json
import os
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scenes.format import reader, writer
from sim.base.errors import InputError
from sim.measures.registry import world_hash
from tests.worlds import built, rect, scene, unexpected

CLEAN = {
    "siltworks": 1,
    "name": "Údolí 谷",
    "size": [24, 16],
    "seed": 12,
    "edges": {"left": "open"},
    "versions": {"liquid": "swap"},
    "parameters": {"collider.tolerance": 2},
    "materials": {"brine": {"like": "water", "density": 1.2, "color": "#2f7f9f"}},
    "edits": [
        rect("brine", 8, 0, 6, 6),
        {"op": "grid", "at": [2, 12], "rows": ["ab", "ba"], "legend": {"a": "stone", "b": "sand"}},
        {"op": "body", "shape": "box", "size": [3, 2], "at": [18, 3]},
        {"op": "emitter", "material": "sand", "at": [20, 0], "size": [1, 1], "until": 9},
        {"op": "set", "tick": 4, "key": "materials.brine.flow_distance", "value": 2},
    ],
    "checks": [{"tick": 5, "measure": "surface", "material": "brine", "region": [0, 0, 24, 16], "min": 1}],
}
TEXT = json.dumps(CLEAN, indent=1, ensure_ascii=False)


def read(tmp_path, data, warn=unexpected):
    path = tmp_path / "scène.json"
    path.write_bytes(data if isinstance(data, bytes) else json.dumps(data).encode())
    return reader.read(path, warn)


def hash_at(loaded, tick):
    timeline = loaded.open(threads=1)
    timeline.seek(tick)
    return world_hash(timeline.world)


def saved_at(tick, document=CLEAN):
    loaded = reader.from_document(document, Path(), unexpected)
    timeline = loaded.open(threads=1)
    timeline.seek(tick)
    return writer.to_document(loaded.at(timeline))


@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.encode("utf-16-be"),
        TEXT.replace("\n", "\r\n").encode(),
        json.dumps(CLEAN, sort_keys=True).encode(),
        json.dumps(json.loads(TEXT, parse_int=float)).encode(),
        TEXT.replace("brine", "Brine", 1).replace("swap", "SWAP").replace("sand", "Sand").encode(),
    ],
    ids=["bom", "utf-16", "utf-16 without bom", "crlf", "key order", "12.0", "letter case"],
)
def test_a_scene_reads_the_same_however_it_was_saved(tmp_path, data):
    assert writer.to_document(read(tmp_path, data)) == writer.to_document(read(tmp_path, CLEAN))


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"sise": [1, 1]}, "$.sise: unknown key 'sise'; did you mean 'size'?"),
        ({"size": [0, 5]}, "$.size[0]: expected a whole number of at least 1"),
        ({"size": [70_000, 5]}, "$.size: 70000×5 is past the limit of 65,536 cells a side"),
        ({"size": [65_536, 65_536]}, "past the limit of 134,217,728 cells in all"),
        ({"siltworks": 2, "novelty": 1}, "format version 2 needs a newer Siltworks"),
        ({"siltworks": 99.0}, "format version 99 needs a newer Siltworks"),
        ({"gravity": -1}, "$.gravity"),
        ({"edges": "opne"}, "$.edges: unknown value 'opne'; did you mean 'open'?"),
        ({"versions": {"liquid": "swop"}}, "$.versions.liquid: unknown liquid version 'swop'; did you mean 'swap'?"),
        ({"parameters": {"collider": {"tolerence": 1}}}, "did you mean 'collider.tolerance'?"),
        ({"materials": {"brine": {"like": "watr"}}}, "$.materials.brine.like: unknown material 'watr'"),
        ({"materials": {"brine": {"densty": 1}}}, "$.materials.brine.densty: unknown key 'densty'"),
        ({"materials": {"brine": {"flow_distance": 17}}}, "$.materials.brine.flow_distance"),
        ({"materials": {"brine": {"like": "b"}, "b": {"like": "brine"}}}, "is like itself"),
        (
            {"edits": [rect("sand", 0, 0, 1, 1), rect("watter", 0, 0, 1, 1)]},
            "$.edits[1].material: unknown material 'watter'; did you mean 'water'?",
        ),
        ({"edits": [rect("sand", 0.5, 0, 1, 1)]}, "$.edits[0].at[0]: expected a whole number"),
        ({"edits": [{"op": "circle", "material": "sand", "at": [1, 1]}]}, "$.edits[0]: missing key `radius`"),
        ({"edits": [{"op": "grid", "rows": ["x"], "legend": {}}]}, "$.edits[0].rows[0]: 'x' is not in the legend"),
        ({"edits": [{"op": "body", "shape": "ball", "at": [1, 1]}]}, "a ball has `radius`"),
        ({"edits": [{"op": "image", "path": "lost.png"}]}, "lost.png: cannot read it"),
        ({"checks": [{"tick": 1, "measure": "volme", "min": 1}]}, "$.checks[0].measure: unknown measure 'volme'"),
        ({"checks": [{"tick": 1, "measure": "volume"}]}, "needs `min`, `max` or `equals`"),
        ({"checks": [{"tick": 1, "measure": "body.x", "min": 1}]}, "needs a `body`"),
    ],
)
def test_a_mistake_is_named_with_its_place(tmp_path, change, said):
    with pytest.raises(InputError) as caught:
        read(tmp_path, CLEAN | change)
    assert str(caught.value).startswith(str(tmp_path))
    assert said in str(caught.value)


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b'{"siltworks": 1,\n "size": [4, 4],,}', "line 2, column 17: broken JSON"),
        (b"", "empty"),
        (b"[]", "a scene is an object"),
        (b'{"siltworks": 1, "size": [4, 4], "size": [5, 5]}', "appears twice"),
        (b'{"siltworks": 1, "size": [4, 4], "ambient": NaN}', "$.ambient: expected a finite number"),
        (b"[" * 100_000, "nested past the limit"),
        (b'{"name": "caf\xe9"}', "not UTF-8"),
        (b"\x89PNG\r\n", "siltworks import"),
    ],
    ids=range(8),
)
def test_a_file_that_is_not_a_scene_is_explained(tmp_path, data, said):
    with pytest.raises(InputError) as caught:
        read(tmp_path, data)
    assert said in str(caught.value)


def test_a_hand_edit_makes_resume_stale_and_reformatting_does_not(tmp_path):
    document, warnings = saved_at(130), []
    respelt = json.loads(
        json.dumps(document | {"name": "Renamed", "checks": []}, sort_keys=True).replace('"swap"', '"Swap"'),
        parse_int=float,
    )
    assert read(tmp_path, respelt).tick == 130
    assert read(tmp_path, document | {"seed": 13}, warnings.append).tick == 0
    assert "`resume` is ignored" in warnings[0]


def test_saving_spells_out_versions_and_used_materials():
    document = saved_at(0)
    assert document["versions"] == dict(scene((1, 1), liquid="swap").settings.versions)
    assert document["materials"]["brine"]["flow_distance"] == 4
    assert {"air", "stone", "sand", "wood"} <= set(document["materials"])


def test_saved_cells_keep_their_materials_when_the_table_is_reordered(tmp_path):
    first, second = {"like": "sand", "density": 3}, {"like": "water"}
    edits = rect("first", 0, 0, 3, 3), rect("second", 5, 0, 3, 3)
    loaded, timeline = (
        scene((9, 9), *edits, materials={"first": first, "second": second}),
        built((9, 9), *edits, materials={"first": first, "second": second}, ticks=4),
    )
    document = writer.to_document(loaded.at(timeline, flatten=True))
    document["materials"] = dict(reversed(document["materials"].items()))
    assert hash_at(read(tmp_path, document), 4) == world_hash(timeline.world)


def test_a_damaged_block_is_refused(tmp_path):
    document = saved_at(120)
    blocks = document["resume"]["keyframe"]["planes"]["matter"]
    blocks["0,0"] = blocks["0,0"][:40] + "AAAA" + blocks["0,0"][44:]
    with pytest.raises(InputError, match=r"\$\.resume\.keyframe\.planes\.matter: a block is damaged"):
        read(tmp_path, document).open()


EVERY_EDIT = CLEAN | {
    "versions": {},
    "sea_level": 12,
    "reactions": [{"between": ["brine", "sand"], "become": ["mud", "air"], "chance": 0.1}],
    "edits": [
        *CLEAN["edits"],
        {"op": "stroke", "material": "wood", "points": [[1, 8], [20, 9]], "radius": 1, "brush": "square"},
        {"op": "polygon", "material": "gas", "points": [[2, 2], [6, 2], [4, 6]], "temperature": 400},
        {"op": "ellipse", "material": "fire", "at": [1, 6], "size": [3, 2], "over": "air"},
        {"op": "fill", "tick": 1, "material": "oil", "at": [9, 1]},
        {"op": "circle", "tick": 2, "material": "air", "at": [10, 9], "radius": 2},
        {"op": "drain", "at": [0, 15], "size": [3, 1]},
        {"op": "body", "name": "ell", "shape": "sprite", "rows": ["#.", "##"], "at": [14, 4], "velocity": [5, 0]},
        {"op": "move", "tick": 2, "body": "ell", "toward": [3, 3]},
        {"op": "blast", "tick": 1, "at": [12, 10], "radius": 3},
        {"op": "player", "at": [20, 7]},
        {"op": "input", "tick": 1, "move": 1, "throw": [3, 3]},
        {"op": "blast", "tick": 118, "at": [12, 14], "radius": 4},
    ],
}


@cache
def saved_text():
    return json.dumps(saved_at(121, EVERY_EDIT))


def places(value, path=()):
    yield path
    for key, item in value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ():
        yield from places(item, (*path, key))


SCALARS = st.one_of(
    st.none(),
    st.booleans(),
    st.integers(-70, 70),
    st.sampled_from([10**9, -(10**9), 2**63, 10**30, 1e308, 1e-320, 0.5, "air", "fire", "all", "", "\ud800"]),
    st.text(max_size=4),
)


@settings(max_examples=int(os.environ.get("SILTWORKS_FUZZ", 500)))
@given(
    st.data(),
    st.booleans(),
    SCALARS | st.lists(SCALARS, max_size=4) | st.dictionaries(st.text(max_size=3), SCALARS, max_size=2),
)
def test_any_change_to_a_scene_loads_and_runs_or_gets_a_clear_error(data, saved, value):
    document = json.loads(saved_text() if saved else json.dumps(EVERY_EDIT))
    *path, last = data.draw(
        st.sampled_from([place for place in places(document) if place and place[:2] != ("resume", "tick")])
    )
    holder = document
    for key in path:
        holder = holder[key]
    holder[last] = value
    try:
        timeline = reader.from_document(document, Path(), lambda text: None).open(threads=1)
    except InputError as error:
        assert str(error).startswith("$")
        assert "\n" not in error.cause
    else:
        start = timeline.tick
        timeline.seek(start + 6)
        assert timeline.tick == start + 6
