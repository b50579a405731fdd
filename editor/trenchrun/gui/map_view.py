"""A widget that shows the board and lets the user zoom and pan it; subclasses paint it."""

from PySide6.QtCore import QEvent, QPointF, QSize, Qt, Signal
from PySide6.QtGui import (
    QInputDevice,
    QMouseEvent,
    QNativeGestureEvent,
    QResizeEvent,
    QTransform,
    QWheelEvent,
)
from PySide6.QtWidgets import QWidget

from trenchrun.drawing.shapes import Bounds
from trenchrun.geometry.pose import Point
from trenchrun.scenario.model import Board

ARROWS: dict[int, Point] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, 1),
    Qt.Key.Key_Down: (0, -1),
}
ZOOM_STEP = 1.25
_LEAST_ZOOM, _MOST_ZOOM = 0.01, 20.0
_MARGIN = 18


class MapView(QWidget):
    """The wheel zooms to the cursor; the middle button, or two fingers on a touchpad, pan."""

    view_changed = Signal()

    def __init__(self, board: Board, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.zoom = 1.0
        """Pixels for each millimetre."""
        self._board = board
        self._middle: Point = (board.width / 2, board.length / 2)
        self._fitted = True
        self._pan_from: QPointF | None = None
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumSize(200, 160)

    def sizeHint(self) -> QSize:
        return QSize(640, 640)

    def set_board(self, board: Board) -> None:
        if board != self._board:
            self._board = board
            if self._fitted:
                self.fit()

    def transform(self) -> QTransform:
        """From the board's millimetres, with y up, to the widget's pixels."""
        origin = self.to_screen((0, 0))
        return QTransform(self.zoom, 0, 0, -self.zoom, origin.x(), origin.y())

    def to_screen(self, point: Point) -> QPointF:
        x, y = point[0] - self._middle[0], point[1] - self._middle[1]
        return QPointF(self.width() / 2 + x * self.zoom, self.height() / 2 - y * self.zoom)

    def to_board(self, position: QPointF) -> Point:
        x, y = position.x() - self.width() / 2, self.height() / 2 - position.y()
        return self._middle[0] + x / self.zoom, self._middle[1] + y / self.zoom

    def visible_bounds(self) -> Bounds:
        return (*self.to_board(QPointF(0, self.height())), *self.to_board(QPointF(self.width(), 0)))

    def fit(self) -> None:
        """Shows the whole board, and keeps doing so as the widget is resized."""
        self.show_area((0, 0, self._board.width, self._board.length))
        self._fitted = True

    def show_area(self, bounds: Bounds) -> None:
        left, bottom, right, top = bounds
        across = (self.width() - 2 * _MARGIN) / max(right - left, 1)
        along = (self.height() - 2 * _MARGIN) / max(top - bottom, 1)
        self._look(((left + right) / 2, (bottom + top) / 2), min(across, along))

    def reveal(self, bounds: Bounds) -> None:
        """Moves the view only if part of this area is out of sight, and zooms out only if it must."""
        left, bottom, right, top = bounds
        seen = self.visible_bounds()
        if right - left > seen[2] - seen[0] or top - bottom > seen[3] - seen[1]:
            self.show_area(bounds)
        elif left < seen[0] or bottom < seen[1] or right > seen[2] or top > seen[3]:
            self._look(((left + right) / 2, (bottom + top) / 2), self.zoom)

    def zoom_by(self, factor: float, about: QPointF | None = None) -> None:
        """The point under `about` stays where it is."""
        x, y = self._middle if about is None else self.to_board(about)
        zoom = min(max(self.zoom * factor, _LEAST_ZOOM), _MOST_ZOOM)
        shrink = self.zoom / zoom
        self._look((x + (self._middle[0] - x) * shrink, y + (self._middle[1] - y) * shrink), zoom)

    def pan_by(self, pixels: QPointF) -> None:
        x, y = self._middle
        self._look((x - pixels.x() / self.zoom, y + pixels.y() / self.zoom), self.zoom)

    @property
    def panning(self) -> bool:
        return self._pan_from is not None

    def start_pan(self, position: QPointF) -> None:
        """The map follows the mouse until a button is released."""
        self._pan_from = position

    def _look(self, middle: Point, zoom: float) -> None:
        self._middle, self.zoom = middle, min(max(zoom, _LEAST_ZOOM), _MOST_ZOOM)
        self._fitted = False
        self.view_changed.emit()
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._fitted:
            self.fit()
        else:
            self.view_changed.emit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        touchpad = event.deviceType() == QInputDevice.DeviceType.TouchPad and not event.pixelDelta().isNull()
        if touchpad and not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.pan_by(QPointF(event.pixelDelta()))
        else:
            self.zoom_by(ZOOM_STEP ** (event.angleDelta().y() / 120), event.position())

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent) and (
            event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture
        ):
            self.zoom_by(1 + event.value(), event.position())
            return True
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.MiddleButton:
            self.start_pan(event.position())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pan_from is not None:
            self.pan_by(event.position() - self._pan_from)
            self._pan_from = event.position()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._pan_from = None
