"""Keeps the list of problems up to date: the quick checks here, the slow ones in another process.

A thread would not do: the searches are Python, and would hold the interpreter's lock during a drag.
"""

import multiprocessing
import signal
from functools import cache
from multiprocessing.pool import AsyncResult, Pool

from PySide6.QtCore import QObject, QTimer, Signal

from trenchrun.checks.problem import Problem, Severity, warning
from trenchrun.checks.validation import quick_problems
from trenchrun.gui.editor.document.document import Document
from trenchrun.gui.editor.document.slow_checks import slow_problems_in
from trenchrun.language import _, current_language
from trenchrun.scenario.model import Scenario
from trenchrun.scenario.writing import scenario_to_bytes

_PAUSE_MS = 60
_POLL_MS = 100
_PATIENCE_POLLS = 1200


@cache
def _worker() -> Pool:
    """One for all windows. It ends with this process, however that ends, and leaves Ctrl-C to it."""
    return multiprocessing.get_context("spawn").Pool(1, signal.signal, (signal.SIGINT, signal.SIG_IGN))


class Checker(QObject):
    updated = Signal()

    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(parent)
        self.checked: Scenario | None = None
        """The scenario that the problems are about."""
        self._document = document
        self._quick: list[Problem] = []
        self._slow: list[Problem] | None = None
        self._job: tuple[Scenario, AsyncResult[list[Problem]]] | None = None
        self._polls = 0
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

    def _wait_for_a_pause(self) -> None:
        self._pause.start()

    def _collect(self) -> None:
        if self._job is None:
            if self.checked is self._document.scenario:  # Never for a gesture that is still under way.
                request = current_language(), scenario_to_bytes(self.checked)
                job = _worker().apply_async(slow_problems_in, request)
                self._job, self._polls = (self.checked, job), 0
            return
        scenario, job = self._job
        self._polls += 1
        if job.ready() or self._polls > _PATIENCE_POLLS:
            self._job = None
            if scenario is self.checked:
                self._slow = job.get() if job.ready() and job.successful() else [_unfinished()]
                self._poll.stop()
                self.updated.emit()


def _unfinished() -> Problem:
    return warning(
        "check-unfinished", (), _("Room for stations and the flight to the port could not be checked.")
    )
