"""Keeps the list of problems up to date: the quick checks at once, and the slow ones when they come."""

from PySide6.QtCore import QObject, QTimer, Signal

from trenchrun.checks.problem import Problem, Severity, warning
from trenchrun.checks.validation import quick_problems
from trenchrun.gui.editor.document.document import Document
from trenchrun.gui.editor.document.slow_checks import SlowChecks
from trenchrun.language import _
from trenchrun.scenario.model import Scenario

_PAUSE_MS = 60
_POLL_MS = 100


class Checker(QObject):
    updated = Signal()

    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(parent)
        self.checked: Scenario | None = None
        """The scenario that the problems are about."""
        self._document = document
        self._quick: list[Problem] = []
        self._slow: list[Problem] | None = None
        self._worker: SlowChecks | None = None
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self.check)
        self._poll = QTimer(self, interval=_POLL_MS)
        self._poll.timeout.connect(self._collect)
        document.previewed.connect(self._wait_for_a_pause)

    @property
    def problems(self) -> list[Problem]:
        return sorted(self._quick + (self._slow or []), key=lambda one: one.severity is not Severity.ERROR)

    @property
    def finished(self) -> bool:
        return self._slow is not None and self.checked is self._document.shown

    def check(self) -> None:
        if self.checked is not self._document.shown:
            self.checked = self._document.shown
            self._quick, self._slow = quick_problems(self.checked), None
            self._poll.start()
            self.updated.emit()

    def stop(self) -> None:
        self._pause.stop()
        self._poll.stop()
        if self._worker:
            self._worker.stop()
            self._worker = None

    def _wait_for_a_pause(self) -> None:
        self._pause.start()

    def _collect(self) -> None:
        if self.checked is not self._document.scenario:  # A gesture is still under way.
            return
        try:
            self._worker = self._worker or SlowChecks()
            self._slow = self._worker.problems(self.checked)
        except (OSError, EOFError):
            self.stop()
            self._slow = [_unfinished()]
        if self._slow is not None:
            self._poll.stop()
            self.updated.emit()


def _unfinished() -> Problem:
    return warning(
        "check-unfinished", (), _("Room for stations and the flight to the port could not be checked.")
    )
