"""The kit: everything for a game, from this scenario's own settings."""

from dataclasses import replace

import numpy as np
import pytest

from tests.export.pages import Pdf, coloured, ink
from tests.layouts import straight
from trenchrun.cards.squad import Side, Squad, SquadShip
from trenchrun.drawing.themes import INK
from trenchrun.export.kit.clauses import SECTIONS
from trenchrun.export.kit.reference import passages
from trenchrun.export.layouts import lay_out
from trenchrun.export.options import ExportOptions, FileType
from trenchrun.scenario.elements import Kind, Piece, StatChanges
from trenchrun.scenario.model import Board
from trenchrun.scenario.rules import Rules
from trenchrun.scenario.settings import SETTINGS


@pytest.fixture(scope="module")
def kit():
    return Pdf(straight())


def other_value(setting):
    match setting.default:
        case bool():
            return not setting.default
        case Side():
            return next(side for side in Side if side is not setting.default)
        case tuple():
            return setting.default[:1]
    return setting.high if setting.default != setting.high else setting.low


def reference_of(scenario):
    kit = Pdf(scenario)
    return kit.text(kit.bookmarks["Rules reference"])


def cut_outs(kit):
    return kit.text(*range(kit.bookmarks["Tokens"], kit.bookmarks["Where the strip goes"]))


def test_a_pdf_is_a_kit_with_all_its_parts_unless_told_otherwise(kit):
    parts = {"A straight trench", "Setup", "Squads", "Rules reference", "Tokens", "Where the strip goes"}
    assert parts <= set(kit.bookmarks)
    assert all(label.startswith("S") for label in kit.sheets) and kit.sheets
    assert "Dave Graffam" in kit.text(0)


def test_a_kit_can_hold_the_tiles_instead():
    assert {"A1", "G7"} <= set(Pdf(straight(), sheets="tiles").sheets)


def test_the_setup_gives_each_elements_distance_from_two_edges_in_both_units(kit):
    assert "Power station 1 250 mm (9.84 in) 600 mm (23.62 in)" in kit.text()
    assert "Exhaust port 609.6 mm (24 in) 1660 mm (65.35 in)" in kit.text()
    assert "Trench, point 2 609.6 mm (24 in) 1700 mm (66.93 in) 130 mm wide" in kit.text()
    assert "969.2 mm (38.16 in)" in kit.text(kit.bookmarks["Setup"])


def test_m3_the_setup_hatches_the_legal_region_or_says_that_there_is_none():
    roomy, narrow = (Pdf(straight(width, stations=False)) for width in (1219.2, 914.4))
    hatched = [
        coloured(kit.look(kit.bookmarks["Setup"], zoom=8), INK.station).sum() for kit in (roomy, narrow)
    ]
    assert hatched[0] > 1000 > hatched[1]
    assert "no legal place for a power station" in narrow.text()


def test_a_label_away_from_the_strip_is_on_the_setup_map():
    label = Piece("label-1", Kind.LABEL, (200, 900), (200, 40), text="Sector 7")
    kit = Pdf(straight().with_elements(label))
    assert "Sector 7" in kit.text(kit.bookmarks["Setup"])


def test_m2_3_stations_still_to_be_placed_get_tokens_40_mm_square():
    kit = Pdf(straight(stations=False))
    page = kit.bookmarks["Tokens"]
    _left, bottom, _right, top = kit.measure(page, INK.station, (0, 0, 210, 297), zoom=4)
    left, bottom, right, top = kit.measure(page, INK.station, (10, bottom - 1, 55, top + 1))
    assert (right - left, top - bottom) == pytest.approx((40, 40), abs=0.1)
    top_edge = coloured(kit.look(page, (0, top - 0.6, 210, top - 0.4), zoom=5), INK.station)[0]
    assert np.count_nonzero(np.diff(top_edge.astype(int)) == 1) == 4


def test_there_is_a_marker_for_every_use(kit):
    words = cut_outs(kit).split()
    counts = [words.count(name) for name in ("SHIELD", "OFFLINE", "DESTROYED", "SIDESLIP", "COUNTDOWN")]
    assert counts == [2, 7 + 2, 7 + 2 + 4, 3 + 3, 1]


def test_m4_the_countdown_track_follows_the_settings():
    kit = Pdf(straight().with_setting("countdown.maximum", 8).with_setting("countdown.start", 7))
    assert "8 7 Start 6 5 4 3 2 1 × Empire wins" in cut_outs(kit)


def test_a_turret_with_its_own_figures_gets_its_own_card():
    tough = replace(straight().by_id["turret-3"], stats=StatChanges(hull=9))
    cards = cut_outs(Pdf(straight().with_elements(tough)))
    assert "Surface turret 1 Skill 2 Attack 3 Range 1 Agility 3 Hull 0 Shields" in cards
    assert "Surface turret 3 1 Skill 2 Attack 3 Range 1 Agility 9 Hull 0 Shields" in cards


def test_a_token_too_large_for_the_paper_is_named_in_a_warning():
    scenario = straight().with_elements(Piece("obstacle-1", Kind.OBSTACLE, (200, 900), (300, 300)))
    (warning,) = lay_out(scenario, FileType.PDF, ExportOptions(paper="a4")).warnings
    assert "too large for this paper" in warning and "Obstacle 1" in warning


def test_the_squads_are_listed_with_their_figures():
    squad = Squad("imperial", (SquadShip("academypilot", "tiefighter"),) * 2)
    text = Pdf(straight().with_squad(Side.IMPERIAL, squad)).text()
    assert "Empire: 24 of 100 points" in text
    assert "2 × Academy Pilot (TIE Fighter) 1 2 3 3 0 12" in text


def test_the_standard_mission_has_no_departure_marked():
    text = reference_of(straight())
    assert "It starts at 6 and never passes 6." in text
    assert "†" not in text


def test_a_departure_is_marked_with_the_standard_value():
    text = reference_of(straight().with_setting("trench.straight_angle", 15.0))
    assert "† A straight may be angled by up to 15°. (Standard: 10°)" in text


def test_m11_4_a_rule_that_is_switched_off_is_not_explained():
    text = reference_of(straight().with_setting("sideslip.allowed", False))
    assert "† Ships may not sideslip." in text and "template anywhere" not in text


@pytest.mark.parametrize("key", SETTINGS)
def test_every_setting_changes_the_reference_and_is_marked(key):
    standard = " ".join(one.text for section in SECTIONS for one in passages(section, Rules()))
    rules = SETTINGS[key].set_in(Rules(), other_value(SETTINGS[key]))
    (marked,) = [one.text for section in SECTIONS for one in passages(section, rules) if one.departs]
    assert marked.removeprefix("† ").partition(" (Standard")[0] not in standard


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_reference_is_one_page_even_with_every_setting_changed(paper):
    scenario = straight()
    for key, setting in SETTINGS.items():
        if key not in ("setup.stations", "emplacements.size"):
            scenario = scenario.with_setting(key, other_value(setting))
    kit = Pdf(scenario, paper=paper)
    page = kit.bookmarks["Rules reference"]
    assert kit.bookmarks["Tokens"] == page + 1
    assert "Winning" in kit.text(page) and "Clean up." in kit.text(page)
    assert kit.look(page, (0, 0, 210, 14)).min() == 255


@pytest.mark.parametrize(
    ("layout", "paper", "margin"), [("kit", "a4", 8), ("kit", "letter", 20), ("tiles", "legal", 13)]
)
def test_nothing_is_printed_in_the_margin(layout, paper, margin):
    scenario = replace(straight(), title="A long title " * 20, board=Board(760, 900))
    pdf = Pdf(scenario, layout=layout, paper=paper, margin=margin, theme="colour")
    for page in range(len(pdf)):
        (width, height), clear = pdf.size(page), margin - 0.5
        edges = [(0, 0, width, clear), (0, height - clear, width, height)]
        edges += [(0, 0, clear, height), (width - clear, 0, width, height)]
        assert min(pdf.look(page, edge).min() for edge in edges) == 255, page


def test_by_default_no_page_for_a_home_printer_is_10_percent_ink():
    for pdf in (Pdf(straight()), Pdf(replace(straight(), board=Board(740, 1050)), layout="tiles")):
        assert max(ink(pdf.look(page, zoom=4)) for page in range(len(pdf))) < 0.10
    assert ink(Pdf(straight(), layout="strip", theme="colour").look(2)) > 0.3
