"""Lengths as people type them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from trenchrun.errors import InputError
from trenchrun.geometry.lengths import Unit, format_length, parse_length


@pytest.mark.parametrize(
    ("text", "mm"),
    [
        ("36in", 914.4),
        ('36"', 914.4),
        ("3 ft", 914.4),
        ("91,4 cm", 914),
        ("R2", 200),
        (" range 1 ", 100),
        ("1 1/2 in", 38.1),
        ("1½ in", 38.1),
        ("-.5 m", -500),
        ("４０ｍｍ", 40),
        ("12 公分", 120),
        ("914.4", 914.4),
    ],
)
def test_a_typed_length(text, mm):
    assert parse_length(text) == pytest.approx(mm)


def test_a_bare_number_is_in_the_unit_on_show():
    assert parse_length("2", Unit.INCH) == 50.8
    assert parse_length("2 mm", Unit.INCH) == 2


@pytest.mark.parametrize("text", ["", "nan", "inf", "1e9", "1/0", "12 parsecs", "1.2.3", "9" * 400, "R"])
def test_what_is_no_length_is_refused(text):
    with pytest.raises(InputError, match="not a length"):
        parse_length(text)


def test_a_comma_that_may_mark_thousands_is_not_guessed():
    with pytest.raises(InputError, match=r"Write 1219 or 1\.219"):
        parse_length("1,219 mm")


@given(st.floats(-20_000, 20_000), st.sampled_from(Unit))
def test_what_is_shown_reads_back(mm, unit):
    assert parse_length(format_length(mm, unit)) == pytest.approx(mm, abs=0.13)  # Half of 0.01 inch.
