"""Lets Ctrl-C or a request to terminate stop a command's games without costing it the report."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from trenchrun.errors import Cancelled
from trenchrun.language import _

_USUAL: dict[int, Any] = {signal.SIGINT: signal.default_int_handler, signal.SIGTERM: signal.SIG_DFL}


class Terminated(Cancelled):
    exit_status = 128 + signal.SIGTERM


@contextmanager
def one_interrupt() -> Iterator[None]:
    """The first signal raises KeyboardInterrupt, and impatient further ones are ignored.

    A signal that the caller ignores or handles, as a shell does for a job in the background, is left alone.
    """
    in_charge = threading.current_thread() is threading.main_thread()
    taken = [number for number, usual in _USUAL.items() if in_charge and signal.getsignal(number) == usual]
    first = 0

    def interrupt(number: int, _frame: object) -> None:
        nonlocal first
        if not first:
            first = number
            raise KeyboardInterrupt

    try:
        for number in taken:
            signal.signal(number, interrupt)
        yield
    except (KeyboardInterrupt, Cancelled) as error:
        if first == signal.SIGTERM:
            raise Terminated(_("Stopped.")) from error
        raise
    finally:
        for number in taken:
            signal.signal(number, _USUAL[number])
