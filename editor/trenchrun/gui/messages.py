"""Message boxes that show their text as it is, whatever markup a file's name or contents hold."""

import html
import sys
import traceback
from types import TracebackType

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication, QMessageBox, QWidget

from trenchrun.errors import TrenchRunError
from trenchrun.language import _


def show_error(parent: QWidget | None, title: str, text: str, details: str = "") -> None:
    box = _box(parent, QMessageBox.Icon.Warning, title, text)
    box.setDetailedText(details)
    box.exec()
    box.deleteLater()


def ask(parent: QWidget | None, title: str, text: str, *choices: str, discard: str = "") -> str | None:
    """The choice that was clicked, or None for Cancel. The first is the default."""
    box = _box(parent, QMessageBox.Icon.Question, title, text)
    buttons = [box.addButton(choice, QMessageBox.ButtonRole.AcceptRole) for choice in choices]
    if discard:
        buttons.append(box.addButton(discard, QMessageBox.ButtonRole.DestructiveRole))
    box.addButton(QMessageBox.StandardButton.Cancel).setIcon(QIcon())
    box.setDefaultButton(buttons[0])
    box.exec()
    clicked = box.clickedButton()
    box.deleteLater()
    return (*choices, discard)[buttons.index(clicked)] if clicked in buttons else None


def plain_tooltip(text: str) -> str:
    """Tooltips have no plain-text mode: Qt guesses, so the text is escaped and marked as markup."""
    return "<qt>" + html.escape(text).replace("\n", "<br>") + "</qt>"


def report_faults() -> None:
    """From now on, an exception that escapes an event handler is shown instead of being lost."""
    showing = False

    def report(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        nonlocal showing
        expected = isinstance(error, TrenchRunError)
        details = "" if expected else "".join(traceback.format_exception(kind, error, trace))
        print(details or error, file=sys.stderr)
        if not showing:  # A fault in painting would otherwise open boxes without end.
            showing = True
            text = str(error) if expected else _("That did not work, through a fault in Trench Run.")
            show_error(QApplication.activeWindow(), _("Error"), text, details)
            showing = False

    sys.excepthook = report


def _box(parent: QWidget | None, icon: QMessageBox.Icon, title: str, text: str) -> QMessageBox:
    box = QMessageBox(icon, title, text, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    return box
