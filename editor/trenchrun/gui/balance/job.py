"""Plays games on worker processes, away from the interface, and shows their results a few times a second."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QCoreApplication, QObject

from trenchrun.balance.workers import Workers, all_cores
from trenchrun.gui.background import Background

Work = Callable[[Workers, Callable[[Any], None]], Any]
"""Is given the workers and a function to call with each partial result; returns the whole result."""


class Job(Background):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent, 250)
        self._workers = Workers()

    def play(self, work: Work) -> None:
        # Even on one core the games get a process of their own, or they would starve the interface.
        workers = Workers(all_cores())

        def run(progress: Callable[[Any], None]) -> Any:
            with workers:
                return work(workers, progress)

        self.start(run)
        self._workers = workers
        self.destroyed.connect(lambda: workers.cancel())
        if app := QCoreApplication.instance():
            app.aboutToQuit.connect(self.drop_and_wait)

    def cancel(self) -> None:
        """The work ends in `done`, with what it had finished."""
        self._workers.cancel()
