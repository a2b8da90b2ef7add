"""An error in a mapping's entry, such as a parameter, gives the entry's key."""

from pathlib import Path

import pytest

import siltworks
from app.cli import main
from scenes.format import reader
from sim.base.errors import InputError
from tests.worlds import unexpected

SOUND = {"liquid.reach": 3, "gas.rise": 2}


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ({"parameters": {"collider.tolerance": "2", **SOUND}}, "$.parameters.collider.tolerance: expected a number"),
        ({"parameters": {**SOUND, "collider.tolerance": None}}, "$.parameters.collider.tolerance: expected a number"),
        ({"parameters": {"a": 1, "b": "x", "c": "x", "d": 1}}, "$.parameters.b: expected a number"),
        ({"parameters": {"a": {"b": 1}, "c": {"d": 1, "e": []}, "f": {"g": []}}}, "$.parameters.c.e: expected a"),
        ({"versions": {"powder": "load", "liquid": 3}}, "$.versions.liquid: expected text"),
        ({"materials": {"brine": "water"}}, "$.materials.brine: expected an object"),
        ({"edits": [{"op": "grid", "rows": ["a"], "legend": {"a": "sand", "$": 3}}]}, "$.edits[0].legend.$: expected"),
        ({"start": {"planes": {"material": {"0,0": "", "256,0": 1}}}}, "$.start.planes.material.256,0: expected"),
        ({"edits": [{"op": "set", "key": "gas.rise", "value": "x"}]}, "$.edits[0]: gas.rise: expected a whole"),
    ],
)
def test_a_file_s_bad_entry_is_named(keys, said):
    document = {"siltworks": 1, "size": [4, 4], **keys}
    before = repr(document)
    with pytest.raises(InputError) as caught:
        reader.from_document(document, Path(), unexpected)
    assert str(caught.value).startswith(said)
    assert repr(document) == before


@pytest.mark.parametrize("value", ["x", 99, None, float("nan")])
def test_python_names_a_bad_parameter(value):
    with pytest.raises(InputError, match=r"gas\.rise: expected a"):
        siltworks.new(4, 4, parameters={"gas.rise": value})
    with pytest.raises(InputError, match=r"gas\.rise: expected a"):
        siltworks.new(4, 4).set("gas.rise", value)


@pytest.mark.parametrize("value", ["x", "99", "null", "nan"])
def test_the_command_line_names_a_bad_parameter(tmp_path, capsys, value):
    (path := tmp_path / "scene.json").write_text('{"siltworks": 1, "size": [4, 4]}')
    assert main(["run", str(path), "--ticks", "1", "--set", f"gas.rise={value}"]) == 2
    assert "gas.rise=" in capsys.readouterr().err
