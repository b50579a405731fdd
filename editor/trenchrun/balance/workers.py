"""Runs batches of games on other processes, and leaves none behind however the run ends."""

import multiprocessing
import os
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor, wait
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from itertools import islice
from multiprocessing.connection import Connection
from typing import Any, Self, TypeVar

from trenchrun.errors import Cancelled, TrenchRunError
from trenchrun.language import _

Task = TypeVar("Task")
Result = TypeVar("Result")

MAX_JOBS = 61
"""Windows can wait on no more."""
_GRACE_SECONDS = 0.5
_dismissed = threading.Event()
_launching = threading.Lock()


class WorkerLost(TrenchRunError):
    """A worker process ended from outside, as when the system runs out of memory."""


def all_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, MAX_JOBS)


def dismissed() -> bool:
    """In a worker: whether its result is no longer wanted, so that a batch may stop between games."""
    return _dismissed.is_set()


class Workers:
    """Use it in a `with` block. With no processes, the work is done by the caller's own thread."""

    def __init__(self, processes: int = 0) -> None:
        self.processes = processes
        self._cancelled = threading.Event()
        self._executor: ProcessPoolExecutor | None = None

    def __enter__(self) -> Self:
        if self.processes:
            context = multiprocessing.get_context("spawn")
            self._their_end, self._lifeline = context.Pipe(duplex=False)
            self._executor = ProcessPoolExecutor(self.processes, context, _enlist, (self._their_end,))
        return self

    def __exit__(self, *error: object) -> None:
        if self._executor:
            self._lifeline.close()
            # The executor would wait for ever for the rest of a result whose worker died while sending it,
            # since it holds the pipe open itself. It has no public way to let go, nor to start or list its
            # processes: these names are the same from Python 3.11 to 3.14, and a test fails if one changes.
            self._executor._result_queue._writer.close()  # type: ignore[attr-defined]
            with _undisturbed():
                self._executor.shutdown(cancel_futures=True)
                self._their_end.close()

    def cancel(self) -> None:
        """From any thread. `results` raises Cancelled within a moment."""
        self._cancelled.set()

    def results(self, work: Callable[[Task], Result], tasks: Iterable[Task]) -> Generator[Result, None, None]:
        """In the order of the tasks. Only a few are under way at once, which keeps memory flat."""
        waiting = iter(tasks)
        if self._executor is None:
            for task in waiting:
                self._stop_if_cancelled()
                yield work(task)
            return
        started: deque[Future[Result]] = deque()
        try:
            while True:
                with _undisturbed():
                    if not self._executor._processes:
                        # Left to itself, the executor starts one for each task. If the first dies meanwhile,
                        # it closes the pipes that the next is being given, which then fails aloud.
                        with _in_groups_of_their_own():
                            self._executor._launch_processes()  # type: ignore[attr-defined]
                    more = islice(waiting, 4 * self.processes - len(started))
                    started.extend(self._executor.submit(work, task) for task in more)
                if not started:
                    return
                self._stop_if_cancelled()
                with _undisturbed():
                    ready = [started.popleft().result()] if wait([started[0]], timeout=0.1).done else []
                if ready:
                    yield ready[0]
                elif not all(process.is_alive() for process in self._executor._processes.values()):
                    raise BrokenExecutor
        except BrokenExecutor as error:
            raise WorkerLost(_("A worker process ended unexpectedly. Try again, with fewer jobs.")) from error

    def _stop_if_cancelled(self) -> None:
        if self._cancelled.is_set():
            raise Cancelled(_("Stopped."))


@contextmanager
def _undisturbed() -> Iterator[None]:
    """Ctrl-C and SIGTERM wait. A handler that raised could leave a worker half started, or a lock held.

    Their handlers are put off, since a mask only sends the signal to another thread, such as numpy's.
    The mask is for a new process, which inherits it and so is shielded from Ctrl-C while it starts.
    SIGTERM is not masked, since the worker would then outlive a request to terminate.
    """
    came: list[int] = []

    def answer() -> None:
        for number in came:
            signal.raise_signal(number)

    with ExitStack() as afterwards:
        afterwards.callback(answer)
        if threading.current_thread() is threading.main_thread():
            for number in (signal.SIGINT, signal.SIGTERM):
                if callable(handler := signal.getsignal(number)):
                    afterwards.callback(signal.signal, number, handler)
                    signal.signal(number, lambda number, _frame: came.append(number))
        if hasattr(signal, "pthread_sigmask"):
            before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
            afterwards.callback(signal.pthread_sigmask, signal.SIG_SETMASK, before)
        yield


if sys.platform == "win32":

    @contextmanager
    def _in_groups_of_their_own() -> Iterator[None]:
        """Windows has no mask, but a new process group gets no Ctrl-C. multiprocessing has no flag for it.

        A worker could also inherit that from `SetConsoleCtrlHandler`, but the parent would meanwhile miss a
        Ctrl-C, and has no way to read the state that it should then put back.
        """
        import _winapi

        def create(program: str | None, command: str | None, *rest: Any) -> Any:
            is_worker = "--multiprocessing-fork" in (command or "")
            flags = rest[3] | _winapi.CREATE_NEW_PROCESS_GROUP * is_worker
            return usual(program, command, *rest[:3], flags, *rest[4:])

        with _launching:
            usual: Any = _winapi.CreateProcess
            vars(_winapi)["CreateProcess"] = create
            try:
                yield
            finally:
                vars(_winapi)["CreateProcess"] = usual

else:
    _in_groups_of_their_own = nullcontext


def _enlist(lifeline: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the whole group; the parent answers it.
    threading.Thread(target=_leave_with_parent, args=(lifeline,), daemon=True).start()


def _leave_with_parent(lifeline: Connection) -> None:
    """The line closes when the parent has finished, and also when it has been killed."""
    with suppress(EOFError, OSError):
        lifeline.recv_bytes()
    _dismissed.set()
    time.sleep(_GRACE_SECONDS)
    os._exit(0)
