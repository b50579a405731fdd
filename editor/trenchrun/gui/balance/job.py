"""Runs a long piece of work away from the interface, and shows how far it has got a few times a second."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QCoreApplication, QObject, QTimer, Signal

from trenchrun.balance.workers import Workers, all_cores

Work = Callable[[Workers, Callable[[Any], None]], Any]
"""Is given the workers and a function to call with each partial result; returns the whole result."""


@dataclass
class _Mailbox:
    """All that the thread touches, so that it never calls into a widget that may be gone."""

    latest: object = None
    error: Exception | None = None


class Job(QObject):
    advanced = Signal(object)
    """A partial result, and in the end the whole one."""
    ended = Signal(object)
    """The exception that stopped the work, or None."""

    def __init__(self, work: Work, parent: QObject) -> None:
        super().__init__(parent)
        # Even on one core the games get a process of their own, or they would starve the interface.
        workers, mailbox = Workers(all_cores()), _Mailbox()

        def run() -> None:
            try:
                with workers:
                    mailbox.latest = work(workers, lambda value: setattr(mailbox, "latest", value))
            except Exception as error:
                mailbox.error = error

        self.cancel = workers.cancel
        self._mailbox, self._shown = mailbox, mailbox.latest
        self._thread = threading.Thread(target=run, daemon=True)
        self._timer = QTimer(self, interval=250)
        self._timer.timeout.connect(self._look)
        self.destroyed.connect(lambda: workers.cancel())
        if app := QCoreApplication.instance():
            app.aboutToQuit.connect(self._finish_now)
        self._thread.start()
        self._timer.start()

    def _look(self) -> None:
        over = not self._thread.is_alive()
        if (latest := self._mailbox.latest) is not self._shown:
            self._shown = latest
            self.advanced.emit(latest)
        if over:
            self._timer.stop()
            self.deleteLater()
            self.ended.emit(self._mailbox.error)

    def _finish_now(self) -> None:
        self.cancel()
        self._thread.join(5)
