"""Runs one piece of work at a time off the interface's thread, and reports back on it."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from threading import Event

from PySide6.QtCore import QObject, QTimer, Signal

from trenchrun.errors import Cancelled, TrenchRunError


@dataclass
class _Mailbox:
    """All that the thread touches, so that it never calls into a widget that may be gone."""

    stop: Event = field(default_factory=Event)
    latest: tuple[object, ...] = ()

    def post(self, *progress: object) -> None:
        if self.stop.is_set():
            raise Cancelled
        self.latest = progress


class Background(QObject):
    """The work never touches Qt: a timer looks in on it, so closing the window at any moment is safe."""

    done = Signal(object)
    failed = Signal(object)
    """With the exception. One that is not a TrenchRunError is a fault, and is then raised as well."""
    progressed = Signal(object)
    """The arguments that the work last gave its progress function, as a tuple."""

    def __init__(self, parent: QObject, milliseconds: int = 25) -> None:
        super().__init__(parent)
        self._thread = ThreadPoolExecutor(1)
        self._future: Future[object] | None = None
        self._mailbox = _Mailbox()
        self._shown = self._mailbox.latest
        self._timer = QTimer(self, interval=milliseconds)
        self._timer.timeout.connect(self._look_in)

    @property
    def busy(self) -> bool:
        return self._future is not None

    def start(self, work: Callable[[Callable[..., None]], object]) -> None:
        """Takes the place of any earlier work. `work` is given a progress function, which may raise."""
        self.drop()
        self._mailbox = _Mailbox()
        self._shown = self._mailbox.latest
        self._future = self._thread.submit(work, self._mailbox.post)
        self._timer.start()

    def cancel(self) -> None:
        """It ends in `failed` with `Cancelled`, or in `done` if it was too late."""
        self._mailbox.stop.set()

    def drop(self) -> None:
        """Cancels it, and signals nothing more."""
        self.cancel()
        if self._future:
            self._future.cancel()
        self._future = None
        self._timer.stop()

    def drop_and_wait(self) -> None:
        future = self._future
        self.drop()
        if future and not future.cancelled():
            wait([future])

    def _look_in(self) -> None:
        future = self._future
        if future is None or not future.done():
            if (latest := self._mailbox.latest) is not self._shown:
                self._shown = latest
                self.progressed.emit(latest)
            return
        self.drop()
        error = future.exception()
        if error is None:
            self.done.emit(future.result())
            return
        self.failed.emit(error)
        if not isinstance(error, TrenchRunError):
            raise error
