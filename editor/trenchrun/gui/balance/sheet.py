"""A widget that shows the report's figures, laid out afresh for its size."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from trenchrun.drawing.shapes import Bounds, Shape
from trenchrun.drawing.themes import COLOUR, INK, Theme
from trenchrun.gui.appearance import is_dark
from trenchrun.gui.painting import paint, qcolour

Drawing = Callable[[Theme, Bounds], list[Shape]]

_MARGIN = 4.0


class Sheet(QWidget):
    def __init__(self, least: tuple[float, float]) -> None:
        """`least` is the size in millimetres that the drawing needs; in less room it is made smaller."""
        super().__init__()
        self._placeholder = ""
        self._least = least
        self._drawing: Drawing | None = None
        self.setMinimumSize(round(2.6 * least[0]), round(2.6 * least[1]))

    def show_placeholder(self, text: str) -> None:
        """It is shown until there is a drawing."""
        self._placeholder = text
        if self._drawing is None:
            self.update()

    def show_drawing(self, drawing: Drawing | None, description: str = "") -> None:
        self._drawing = drawing
        self.setAccessibleDescription(description)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = COLOUR if is_dark() else INK
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), qcolour(theme.ground))
            if self._drawing is None:
                painter.setPen(self.palette().placeholderText().color())
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.rect().adjusted(40, 0, -40, 0), flags, self._placeholder)
                return
            zoom = min(self.width() / self._least[0], self.height() / self._least[1], 5.5)
            painter.translate(0, self.height())
            painter.scale(zoom, -zoom)
            room = (_MARGIN, _MARGIN, self.width() / zoom - _MARGIN, self.height() / zoom - _MARGIN)
            paint(painter, self._drawing(theme, room))
