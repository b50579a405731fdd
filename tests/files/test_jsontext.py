"""JSON as people really save it."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from trenchrun.errors import InputError
from trenchrun.files.jsontext import format_json, parse_json

CLEAN = '{\n  "title": "壕溝 Привет",\n  "size": [1, 2.5]\n}\n'
VALUE = {"title": "壕溝 Привет", "size": [1, 2.5]}


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_any_unicode_encoding_and_line_ending_reads_the_same(encoding, ending):
    assert parse_json(CLEAN.replace("\n", ending).encode(encoding), "f") == VALUE


@pytest.mark.parametrize(
    "fenced",
    [
        f"```json\n{CLEAN}```\n",
        f"\n~~~\n{CLEAN}~~~",
        f"```{CLEAN.strip()}```",
        f"Here is mine:\n```json\n{CLEAN}```\nHave fun!",
        f"[CODE]{CLEAN}[/CODE]",
    ],
)
def test_a_code_fence_round_pasted_text_is_ignored(fenced):
    assert parse_json(fenced, "f") == VALUE


@pytest.mark.parametrize("space", ["\xa0", "\u200b", "\u3000"])
def test_a_forums_odd_spaces_are_skipped_between_values_and_kept_in_text(space):
    assert parse_json(f'{space}{{\n{space}"a\\"{space}":{space}1}}', "f") == {f'a"{space}': 1}


def test_a_picture_is_not_called_a_legacy_encoding():
    with pytest.raises(InputError, match="is not a text file"):
        parse_json(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "f")


@pytest.mark.parametrize(
    ("text", "place", "cause"),
    [
        ('{\n  // note\n  "a": 1}', "line 2, column 3", "comments"),
        ('{\n  "a": 1 /* note */}', "line 2, column 10", "comments"),
        ('{\n  "a": [1, 2,\n]}', "line 2, column 13", "trailing comma"),
        ('{\n  "a": 1,\n}', "line 2, column 9", "trailing comma"),
        ("{\n  “a”: 1}", "line 2, column 3", "curly"),
        ('{"a": 1,\n "b": {"a": 2},\n "\\u0061": 3}', "line 3, column 2", "twice"),
        ('{"a": "NaN",\n "b": NaN}', "line 2, column 7", "finite"),
        ('{"a":\n -Infinity}', "line 2, column 2", "finite"),
        ('{"a": 1.5e300,\n "b": -1.5E+309}', "line 2, column 7", "finite"),
        ('{"a":\n ' + "9" * 250 + "e99}", "line 2, column 2", "finite"),
        ('{"a":\n 1e999}', "line 2, column 2", "finite"),
        ('{"a":\n ' + "9" * 5000 + "}", "line 2, column 2", "finite"),
        ('{"a":\n "\\ud800"}', "line 2, column 2", "half of a character"),
        ('{"a": 1\n "b": 2}', "line 2, column 2", "missing"),
        ('{"a": [1,\n 2', "line 2, column 3", "ends too early"),
        ("```\n{\n a: 1}\n```", "line 3, column 2", "double quotes"),
        ("Mine:\n```\n{\n a: 1}\n```", "line 4, column 2", "double quotes"),
        ("```\n{}\n```\nOr this:\n```\n{}\n```", "line 3, column 1", "follows the end"),
        ('{"a": 1，\n"b": 2}', "line 1, column 8", "full-width.*','"),
        ('{\n"a": 914,4}', "line 2, column 9", "decimal point"),
        ("[" * 33 + "]" * 33, "line 1, column 33", "limit of 32"),
        ("[" * 200_000, "line 1, column 33", "limit of 32"),
    ],
    ids=lambda value: value[:20],
)
def test_a_fault_is_named_with_its_line_and_column(text, place, cause):
    with pytest.raises(InputError, match=f"^my file: {place}: .*{cause}"):
        parse_json(text, "my file")


@pytest.mark.parametrize(("encoding", "title"), [("big5", "壕溝"), ("cp1252", "Café"), ("shift_jis", "溝")])
def test_a_legacy_encoding_is_named_not_guessed(encoding, title):
    with pytest.raises(InputError, match=r"line 2, column 1\d: .*legacy encoding"):
        parse_json(f'{{\n"title": "{title}"}}'.encode(encoding), "f")


json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
)


@given(json_values)
def test_what_is_written_is_plain_json_and_reads_back(value):
    text = format_json(value)
    assert json.loads(text) == value
    assert parse_json(text.encode(), "f") == value
