"""The screen shows what is printed."""

import numpy as np
import pytest
from PySide6.QtGui import QImage

from tests.export.pages import Pdf
from tests.layouts import straight
from trenchrun.drawing.board import scenario_shapes
from trenchrun.drawing.themes import THEMES
from trenchrun.gui.painting import picture
from trenchrun.scenario.elements import Kind, Piece


@pytest.mark.parametrize("theme", THEMES)
def test_qt_paints_the_same_picture_as_the_pdf(qapp, theme):
    scenario = straight().with_elements(Piece("l", Kind.LABEL, (480, 1480), (90, 30), 30, text="壕溝 Ab"))
    view = (420, 1350, 720, 1550)
    image = picture(scenario_shapes(scenario, THEMES[theme]), view, 6)
    image = image.convertToFormat(QImage.Format.Format_RGB888)
    painted = np.array(image.constBits()).reshape(1200, 1800, 3).astype(np.int16)
    printed = Pdf(scenario, layout="mat", theme=theme).look(0, view, zoom=6)
    assert (np.abs(painted - printed).max(axis=2) > 80).mean() < 0.002
