import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scenes.io import json_text
from sim.base.errors import InputError

# ^ marks where the error must point.
SLIPS = [
    ('{\n  ^// the size\n  "a": 1}', "a comment"),
    ('{"a": 1, ^/* b */ "c": 2}', "a comment"),
    ('^# mine\n{"a": 1}', "a comment"),
    ('{"a": 1}\n^// end', "a comment"),
    ('{"a": 1^,\r\n}', "a trailing comma"),
    ('{"a": [1, 2^, ]}', "a trailing comma"),
    ("{^“a”: 1}", "a curly quote"),
    ('{"a": ^\u2018b\u2019}', "a curly quote"),
    ('{"a": "b^”,\n "c": 1}', "a curly quote"),
    ('{"a^”: 1, "c": 1}', "a curly quote"),
    ('{"a": "b^”}', "a curly quote"),
    ('{"a": "say “b”" ^"c": 1}', "a comma is missing"),
    ('{"a": "谷" ^"c”d": 1}', "a comma is missing"),
    ("{^'a': 1}", "a single quote"),
    ('{\n^\xa0 "a": 1}', r"non-breaking space \(U\+00A0\)"),
    ('{"a":^\u202f1}', "narrow no-break space"),
    ('{"a": 1^\u3000}', "ideographic space"),
    ('{"a": ^\u200b1}', "zero width space"),
    ('{"a": 1}^\0', r"control character \(U\+0000\)"),
    ('{"a": ^\u22121}', "minus sign"),
    ('{"a": 1^\uff0c"b": 2}', "fullwidth comma"),
    ("{^size: 1}", "a key without quotes"),
    ('{"a": ^sand}', "text goes in double quotes"),
    ('{"a": ^True}', "true, false and null"),
    ('{"a": [true ^false]}', "a comma is missing"),
    ('{"a": 1,^5}', "a decimal comma"),
    ('{"a": ^.5}', "a number in a form"),
    ('{"a": 0^7}', "a number in a form"),
    ('{"a": 1\n ^"b": 2}', "a comma is missing"),
    ('{"a": 1,^, "b": 2}', "a comma too many"),
    ('{"a" ^= 1}', "a colon is missing"),
    ('{"a": "maps^\\cave.png"}', "a lone backslash"),
    ('{"a": "b^\nc"}', "a line break"),
    ('{"a": ^"b', "no closing quote"),
    ('{"a": [1, 2]\n^', "ends too soon"),
    ('{"a": 1}^}', "more after the last"),
    ('^```json\n{"a": 1}\n```', "Markdown"),
    ('{\n^<<<<<<< ours\n"a": 1}', "merge conflict"),
]


@pytest.mark.parametrize(("marked", "cause"), SLIPS)
def test_a_slip_is_named_with_its_line_and_column(marked, cause):
    lines = marked.partition("^")[0].split("\n")
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        with pytest.raises(InputError, match=cause) as caught:
            json_text.parse(marked.replace("^", "").encode(encoding))
        assert caught.value.place == f"line {len(lines)}, column {len(lines[-1]) + 1}"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "utf-32-le"])
def test_what_would_be_a_slip_is_kept_inside_text(encoding):
    value = {"about": "// “a”, 'b',\xa0] /* # 谷"}
    assert json_text.parse(json.dumps(value, ensure_ascii=False).encode(encoding)) == value


@given(st.text("{}[]\",:\\/'”\xa0\n 1.-at", max_size=12))
def test_any_broken_text_gets_a_place(text):
    try:
        json.loads(text)
    except json.JSONDecodeError:
        with pytest.raises(InputError, match=r"^line \d+, column \d+: broken JSON: \w|is empty"):
            json_text.parse(text.encode())
