"""The user's own words in print."""

from dataclasses import replace

import pytest

from tests.export.pages import Pdf
from tests.layouts import straight
from trenchrun.export.layouts import lay_out
from trenchrun.export.options import ExportOptions, FileType
from trenchrun.scenario.elements import Kind, Piece

WORDS = [
    "Żółć à Hà Nội",
    "Атака на траншею",
    "死星壕溝 简体",
    "デス・スターの溝へ",
    "<b>&amp;</b> (a\\b) {0} %s",
]


def warnings(scenario, layout="kit"):
    return lay_out(scenario, FileType.PDF, ExportOptions(layout)).warnings


@pytest.mark.parametrize("words", WORDS)
def test_a_title_and_a_briefing_are_printed_as_they_were_typed(words):
    scenario = replace(straight(), title=words, briefing=f"Go: {words}")
    kit = Pdf(scenario)
    assert kit.text(0).startswith(words) and f"Go: {words}" in kit.text(0)
    assert kit.reader.metadata.title == words
    assert not warnings(scenario)


def test_every_font_is_embedded_as_a_subset():
    kit = Pdf(replace(straight(), briefing=" ".join(WORDS)))
    fonts = [font.get_object() for font in kit.reader.pages[0]["/Resources"]["/Font"].values()]
    assert any("WenQuanYi" in font["/BaseFont"] for font in fonts)
    for font in fonts:
        assert font["/BaseFont"][7] == "+"
        assert len(font["/FontDescriptor"]["/FontFile2"].get_data()) < 100_000


def test_characters_that_cannot_be_drawn_are_named_and_printed_as_boxes():
    scenario = replace(straight(), title="Run 😀 ש")
    (warning,) = warnings(scenario)
    assert "😀 (U+1F600), ש (U+05E9)" in warning
    assert Pdf(scenario).text(0).startswith("Run □ □")


def test_a_mat_warns_only_of_the_text_that_it_shows():
    scenario = replace(straight(), briefing="😀")
    assert not warnings(scenario, "mat")
    assert "U+0E01" in warnings(scenario.with_elements(Piece("l", Kind.LABEL, (99, 300), text="ก")), "mat")[0]


@pytest.mark.parametrize(
    "briefing",
    [" ".join(f"word{n}" for n in range(2000)), "".join(map(chr, range(0x4E00, 0x5A00))), "x" * 9000],
    ids=["words", "chinese", "no spaces"],
)
def test_a_long_briefing_flows_on_and_loses_nothing(briefing):
    kit = Pdf(replace(straight(), title="T", briefing=briefing))
    pages = range(kit.bookmarks["Setup"])
    assert len(pages) > 1
    printed = "".join(kit.text(page).removesuffix(f"T {page + 1}") for page in pages)
    assert briefing.replace(" ", "") in printed.replace(" ", "")
    assert all(kit.look(page, (196.5, 0, 210, 297)).min() == 255 for page in pages)
