"""Where lines break, and which characters can be drawn."""

from hypothesis import given
from hypothesis import strategies as st

from trenchrun.drawing.lettering import missing_characters, shortened, text_width, wrap


def test_a_line_breaks_between_words_and_keeps_the_writers_breaks():
    assert wrap("one two three\n\nfour", 1, text_width("one two", 1) + 0.1) == [
        "one two",
        "three",
        "",
        "four",
    ]


def test_chinese_breaks_anywhere_but_before_a_full_stop_or_after_an_opening_bracket():
    assert wrap("一二三。四五", 1, 3.1) == ["一二", "三。四", "五"]
    assert wrap("一二「三」", 1, 3.1) == ["一二", "「三」"]


@given(st.text("abW -(),.壕溝。「」っ", max_size=60), st.floats(1.1, 12))
def test_wrapping_loses_nothing_and_never_overflows(text, width):
    lines = wrap(text, 1, width)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert all(text_width(line, 1) <= width + 1e-9 for line in lines)


def test_a_shortened_line_fits_and_ends_in_an_ellipsis():
    short = shortened("The battle of the trench", 1, 5)
    assert short.startswith("The batt") and short.endswith("…") and text_width(short, 1) <= 5


def test_combining_accents_and_invisible_marks_are_not_missing():
    assert missing_characters("e\u0301 \u200d\ufe0f\t\u2009") == []
    assert missing_characters("a😀ש😀") == ["😀", "ש"]


def test_every_character_of_the_japanese_standard_can_be_drawn():
    codes = (bytes([row, cell]) for row in range(0xA1, 0xFF) for cell in range(0xA1, 0xFF))
    standard = "".join(code.decode("euc_jp", errors="ignore") for code in codes)
    assert len(standard) == 6879  # JIS X 0208
    assert missing_characters(standard) == []
