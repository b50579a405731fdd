"""A banner over the map that says why an edit was refused, without stopping the work as a dialog would."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QAccessible, QAccessibleEvent
from PySide6.QtWidgets import QLabel, QWidget

_WIDEST = 560


class Notice(QLabel):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, wordWrap=True, textFormat=Qt.TextFormat.PlainText)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.hide)
        self.hide()

    def say(self, text: str, *, refusal: bool = False) -> None:
        background, edge = ("#fff1f0", "#e03131") if refusal else ("#eef6ff", "#2f9bff")
        self.setStyleSheet(
            f"background: {background}; color: #1b1e23; border: 1px solid {edge}; "
            "border-radius: 6px; padding: 7px;"
        )
        self.setText(text)
        self.place()
        self.show()
        self._timer.start(4000 + 50 * len(text))
        QAccessible.updateAccessibility(QAccessibleEvent(self, QAccessible.Event.Alert))

    def place(self) -> None:
        room = self.parentWidget()
        assert room is not None
        width = min(self.fontMetrics().horizontalAdvance(self.text()) + 36, _WIDEST, room.width() - 24)
        height = self.heightForWidth(width)
        self.setGeometry((room.width() - width) // 2, room.height() - height - 12, width, height)
