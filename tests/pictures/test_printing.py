"""Where the designer's pictures print, and that the mission can still be read over them."""

import re
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from tests.export.pages import Pdf, coloured
from tests.layouts import straight
from tests.photos import (
    BLUE,
    GREEN,
    RED,
    UPRIGHT,
    YELLOW,
    alike,
    decorated,
    noisy,
    picture_of,
    quartered,
    quarters,
)
from trenchrun.drawing.themes import THEMES
from trenchrun.export.layouts import lay_out
from trenchrun.export.options import ExportOptions, FileType
from trenchrun.scenario.elements import Kind, Piece

WHITE = (255, 255, 255)


def plain(colour):
    return picture_of(Image.new("RGB", (8, 8), colour))


def colour_at(pdf, x, y):
    return pdf.look(0, (x - 1, y - 1, x + 1, y + 1))[2, 2]


def brightness(pixels):
    """Relative luminance, as WCAG 2 defines it."""
    levels = pixels / 255
    return np.where(levels <= 0.04045, levels / 12.92, ((levels + 0.055) / 1.055) ** 2.4) @ [
        0.2126,
        0.7152,
        0.0722,
    ]


def contrast(one, other):
    low, high = sorted((one, other))
    return (high + 0.05) / (low + 0.05)


@pytest.mark.parametrize("bleed", [0, 10])
def test_a_background_covers_the_mat_without_stretching_or_shifting(bleed):
    """Of a 2:1 picture on a 2:3 board, the middle third shows."""
    image = quartered(600, 300)
    image.paste(WHITE, (0, 0, 190, 300))
    image.paste(WHITE, (210, 0, 220, 300))
    pdf = Pdf(decorated(replace(straight(), elements=()), picture_of(image)), layout="mat", bleed=bleed)
    assert alike(quarters(pdf.look(0, zoom=0.1)), UPRIGHT)
    assert alike([colour_at(pdf, x + bleed, 1500) for x in (55, 67, 116, 128)], [RED, WHITE, WHITE, RED], 25)
    assert alike(colour_at(pdf, 2, 2), BLUE)


def test_the_ink_saving_theme_prints_the_background_paler():
    pdf = Pdf(decorated(straight(), plain("black")), layout="mat", theme="ink")
    assert alike(colour_at(pdf, 100, 900), (153, 153, 153), 2)


def test_a_placed_picture_has_its_size_angle_and_opacity():
    looks = {"size": (200, 100), "angle": 90, "opacity": 0.5}
    pdf = Pdf(decorated(straight(), plain("black"), picture_of(quartered()), **looks), layout="mat")
    assert alike(quarters(pdf.look(0, (150, 800, 250, 1000))), np.array([GREEN, YELLOW, RED, BLUE]) / 2)
    assert alike([colour_at(pdf, 147, 900), colour_at(pdf, 200, 1003)], 0)


@pytest.mark.parametrize(("width", "on_floor"), [(200, True), (400, False)])
def test_a_picture_lies_on_the_trench_floor_or_passes_under_it_and_never_hides_a_wall(width, on_floor):
    scenario = decorated(straight(turrets=False), placed=plain(GREEN), at=(610, 800), size=(width, 60))
    pdf, bare = Pdf(scenario, layout="mat"), Pdf(straight(turrets=False), layout="mat")
    assert alike(colour_at(pdf, 620, 800), GREEN) == on_floor
    assert alike(colour_at(pdf, 700, 800), GREEN) != on_floor
    wall = (675, 780, 689, 820)
    assert alike(pdf.look(0, wall), bare.look(0, wall), 2)


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
@pytest.mark.parametrize("colour", ["ink", "rebel", "ground"])
def test_words_stand_out_from_a_picture_of_their_own_colour(theme, colour):
    label = Piece("label", Kind.LABEL, (200, 900), (160, 30), text="HHHHH")
    picture = plain(getattr(theme, colour))
    scenario = decorated(straight().with_elements(label), picture, picture, size=(300, 1800))
    pdf = Pdf(scenario, layout="mat", theme=theme.name)
    for words, ink in (((175, 895, 225, 905), theme.ink), ((520, 40, 700, 60), theme.rebel)):
        pixels = pdf.look(0, words, zoom=4)
        strokes = coloured(pixels, ink)
        assert 0.05 < strokes.mean() < 0.7
        assert contrast(np.median(brightness(pixels[strokes])), np.median(brightness(pixels[~strokes]))) > 4.5


def test_tiles_hold_each_picture_once_and_are_at_most_twice_the_mat():
    background, placed = picture_of(noisy(300, 450), "JPEG"), picture_of(noisy(200, 200), "JPEG")
    scenario = decorated(straight(), background, placed, placed)
    tiles, mat = Pdf(scenario, layout="tiles", theme="colour"), Pdf(scenario, layout="mat")
    assert len(tiles) > 40 and tiles.data.count(b"/Subtype /Image") == 2
    assert len(tiles.data) <= 2 * len(mat.data)


def test_a_picture_that_is_missing_from_the_file_prints_as_a_frame():
    scenario = replace(decorated(straight(), plain("red"), plain("blue"), size=(100, 100)), pictures=())
    assert coloured(Pdf(scenario, layout="mat", theme="ink").look(0, (149, 850, 151, 950)), "#8a94a3").any()


def warnings(scenario, file_type=FileType.PDF, **options):
    return lay_out(scenario, file_type, ExportOptions(**options)).warnings


def test_a_coarse_picture_is_named_with_the_pixels_that_it_needs():
    """254 mm is 10 inches, so 750 pixels are just enough."""
    enough = decorated(straight(), placed=picture_of(quartered(750, 750)), size=(254, 254))
    assert warnings(enough, layout="mat") == ()
    stretched = enough.with_elements(replace(enough.by_id["picture-1"], size=(254, 508)))
    (warning,) = warnings(stretched, layout="mat")
    assert re.match("Picture 1 is too coarse.* 750 × 750 pixels give 37 dpi.* 1500 pixels wide", warning)


def test_only_what_a_file_shows_of_a_picture_is_judged():
    scenario = decorated(straight(), picture_of(quartered(2400, 3600)), logo=plain("red"))
    assert [one[:14] for one in warnings(scenario, layout="tiles")] == ["The background"]
    coarse, left_out = warnings(scenario, layout="kit")
    assert coarse.startswith("The logo is too coarse") and "not printed: The background." in left_out
    assert warnings(scenario, layout="strip") == warnings(scenario, FileType.PNG, dpi=50) == ()


def test_the_logo_heads_the_kit_in_its_own_proportions():
    pdf = Pdf(decorated(straight(), logo=picture_of(Image.new("RGB", (600, 300), "#ff00ff"))))
    left, bottom, right, top = pdf.measure(0, "#ff00ff", (0, 0, 210, 297), zoom=4)
    assert bottom > 250 and right - left == pytest.approx(2 * (top - bottom), abs=1)


def test_the_strip_holds_a_picture_on_the_trench_floor():
    scenario = decorated(straight(), plain("red"), plain("blue"), at=(610, 800), size=(100, 100))
    assert Pdf(scenario, layout="strip").data.count(b"/Subtype /Image") == 1


def test_a_kit_names_the_pictures_that_its_strip_leaves_out():
    sharp = picture_of(quartered(400, 400))
    beside = decorated(straight(), placed=sharp, at=(200, 900), size=(100, 100))
    on_the_floor = decorated(straight(), placed=sharp, at=(609.6, 900), size=(100, 100))
    (warning,) = warnings(beside)
    assert warning.startswith("These pictures are not printed: Picture 1.")
    assert warnings(beside, sheets="tiles") == warnings(on_the_floor) == ()
