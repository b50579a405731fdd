"""The mat: one page, at true scale."""

import math

import pytest

from tests.export.pages import MM, Pdf, differing
from tests.layouts import straight
from trenchrun.drawing.themes import COLOUR, INK
from trenchrun.scenario.elements import Kind, Piece


@pytest.fixture(scope="module", params=[COLOUR, INK], ids=lambda theme: theme.name)
def theme(request):
    return request.param


@pytest.fixture(scope="module")
def mat(theme):
    return Pdf(straight(), layout="mat", theme=theme.name)


def test_the_mat_is_one_vector_page_of_the_boards_size(mat):
    assert len(mat) == 1
    assert mat.size(0) == pytest.approx((1219.2, 1828.8), abs=0.01)
    assert b"/Subtype /Image" not in mat.data


@pytest.mark.parametrize(
    ("colour", "place"),
    [
        ("station", (230, 580, 270, 620)),
        ("station", (949.2, 1180, 989.2, 1220)),
        ("turret", (504.6, 380, 544.6, 420)),
        ("trench_turret", (634.6, 1130, 674.6, 1170)),
        ("port", (589.6, 1640, 629.6, 1680)),
        ("firing", (544.6, 1370, 674.6, 1490)),
    ],
)
def test_an_element_is_printed_within_a_tenth_of_a_millimetre(mat, theme, colour, place):
    around = (place[0] - 3, place[1] - 3, place[2] + 3, place[3] + 3)
    assert mat.measure(0, getattr(theme, colour), around, zoom=20) == pytest.approx(place, abs=0.1)


def test_the_deployment_zone_ends_100_mm_from_the_edge(mat, theme):
    assert mat.measure(0, theme.rebel, (100, 90, 140, 110))[3] == pytest.approx(100, abs=0.1)


def test_the_walls_stand_130_mm_apart():
    mat = Pdf(straight(), layout="mat", theme="ink")
    left = mat.measure(0, INK.ink, (540, 1050, 560, 1051))[2]
    right = mat.measure(0, INK.ink, (660, 1050, 680, 1051))[0]
    assert (left, right) == pytest.approx((544.6, 674.6), abs=0.1)


def test_a_turned_station_is_turned_anticlockwise():
    station = Piece("station-9", Kind.POWER_STATION, (200, 900), angle=30)
    mat = Pdf(straight().with_elements(station), layout="mat", theme="ink")
    corner = (200 + math.hypot(20, 20) * math.cos(math.radians(75)), 900 + 10 + 10 * math.sqrt(3))
    left, _bottom, right, top = mat.measure(0, INK.station, (170, corner[1] - 0.2, 230, 935), zoom=50)
    assert top == pytest.approx(corner[1], abs=0.1)
    assert left < corner[0] < right


def test_bleed_adds_picture_outside_the_trim_box_and_moves_nothing_within_it():
    plain, bled = (Pdf(straight(), layout="mat", bleed=bleed) for bleed in (0, 5))
    page = bled.reader.pages[0]
    assert [side / MM for side in page.trimbox] == pytest.approx([5, 5, 1224.2, 1833.8], abs=0.01)
    assert [side / MM for side in page.bleedbox] == pytest.approx([0, 0, 1229.2, 1838.8], abs=0.01)
    assert list(page.mediabox) == list(page.bleedbox)
    assert not differing(plain.look(0, (200, 500, 700, 700)), bled.look(0, (205, 505, 705, 705))).any()
    for corner in ((0, 0, 5, 5), (1224, 1833.6, 1229, 1838.6)):
        assert bled.look(0, corner, zoom=5).min(axis=2).max() < 240


def test_areas_carry_their_names_so_that_colour_is_not_needed(mat):
    for name in ("REBEL DEPLOYMENT", "IMPERIAL DEPLOYMENT", "ENTRY AREA", "FIRING POSITION"):
        assert name in mat.text()
