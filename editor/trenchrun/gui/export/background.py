"""Runs one piece of work at a time off the interface's thread, and reports back on it."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from threading import Event

from PySide6.QtCore import QObject, QTimer, Signal

from trenchrun.errors import Cancelled, TrenchRunError
from trenchrun.export.page import Progress


class Background(QObject):
    """The work never touches Qt: a timer looks in on it, so closing the window at any moment is safe."""

    done = Signal(object)
    failed = Signal(object)
    progressed = Signal(int, int)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._thread = ThreadPoolExecutor(1)
        self._future: Future[object] | None = None
        self._stop = Event()
        self._steps = [(0, 0)]
        self._timer = QTimer(self, interval=25)
        self._timer.timeout.connect(self._look_in)

    @property
    def busy(self) -> bool:
        return self._future is not None

    def start(self, work: Callable[[Progress], object]) -> None:
        """Takes the place of any earlier work, whose result is dropped."""
        self.drop()
        stop = self._stop = Event()
        steps = self._steps = [(0, 0)]

        def progress(done: int, total: int) -> None:
            if stop.is_set():
                raise Cancelled
            steps[0] = (done, total)

        self._future = self._thread.submit(work, progress)
        self._timer.start()

    def cancel(self) -> None:
        """It ends in `failed` with `Cancelled`, or in `done` if it was too late."""
        self._stop.set()

    def drop(self) -> None:
        self.cancel()
        if self._future:
            self._future.cancel()
        self._future = None
        self._timer.stop()

    def _look_in(self) -> None:
        future = self._future
        if future is None or not future.done():
            self.progressed.emit(*self._steps[0])
            return
        self.drop()
        error = future.exception()
        if error is None:
            self.done.emit(future.result())
            return
        self.failed.emit(error)
        if not isinstance(error, TrenchRunError):
            raise error
