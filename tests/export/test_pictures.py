"""SVG and PNG."""

import io
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from tests.export.pages import Pdf, coloured, exported
from tests.layouts import straight
from trenchrun.drawing.themes import COLOUR
from trenchrun.errors import InputError
from trenchrun.scenario.elements import Kind, Piece

SVG = "{http://www.w3.org/2000/svg}"


def test_an_svg_is_in_real_millimetres():
    root = ElementTree.fromstring(exported(straight(), ".svg"))
    assert (root.get("width"), root.get("height")) == ("1219.2mm", "1828.8mm")
    assert root.get("viewBox") == "0 0 1219.2 1828.8"


def test_an_svg_shows_what_the_pdf_shows(qapp):
    scenario = straight().with_elements(Piece("l", Kind.LABEL, (460, 1480), (90, 30), 30, text="壕溝 Ab"))
    image = QImage(1800, 1200, QImage.Format.Format_RGB888)
    renderer = QSvgRenderer(exported(scenario, ".svg"))
    renderer.setViewBox(QRectF(400, 1828.8 - 1550, 300, 200))
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        renderer.render(painter)
    drawn = np.array(image.constBits()).reshape(1200, 1800, 3).astype(np.int16)
    printed = Pdf(scenario, layout="mat").look(0, (400, 1350, 700, 1550), zoom=6)
    assert (np.abs(drawn - printed).max(axis=2) > 80).mean() < 0.002


def test_markup_in_a_title_or_label_stays_text_in_an_svg():
    words = '<b>&"</b>\x00'
    scenario = replace(straight(), title=words).with_elements(Piece("l", Kind.LABEL, (99, 300), text=words))
    root = ElementTree.fromstring(exported(scenario, ".svg"))
    assert root.findtext(f"{SVG}title") == '<b>&"</b> '
    assert not [element for element in root.iter() if element.tag in (f"{SVG}b", f"{SVG}text")]


def test_a_png_has_the_chosen_resolution_and_is_whole_across_its_bands():
    picture = Image.open(io.BytesIO(exported(straight(), ".png", dpi=50.8)))  # 2 pixels to the millimetre
    assert picture.size == (2438, 3658)
    assert picture.info["dpi"] == pytest.approx((50.8, 50.8), abs=0.1)
    rows, columns = np.nonzero(coloured(np.asarray(picture)[2400:2520, 400:600], COLOUR.station))
    station = (400 + columns.min(), 400 + columns.max() + 1, 2400 + rows.min(), 2400 + rows.max() + 1)
    assert station == pytest.approx((2 * 230, 2 * 270, 2 * (1828.8 - 620), 2 * (1828.8 - 580)), abs=1.1)
    assert np.asarray(picture).min(axis=(1, 2)).max() < 200


def test_a_picture_of_the_strip_is_as_large_as_the_strip():
    root = ElementTree.fromstring(exported(straight(), ".svg", layout="strip"))
    assert (root.get("width"), root.get("height")) == ("210mm", "1432mm")


def test_a_png_past_the_pixel_limit_is_refused_with_the_highest_resolution_that_fits():
    # 48 x 72 inches hold 99.9 million pixels at 170 dpi, and 101.1 million at 171.
    with pytest.raises(InputError, match=r"14400 × 21600 pixels.*Choose 170 dpi or less"):
        exported(straight(), ".png", dpi=300)


def test_a_picture_cannot_hold_several_pages():
    with pytest.raises(InputError, match=r"needs a \.pdf file"):
        exported(straight(), ".png", layout="tiles")
