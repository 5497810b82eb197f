"""Ctrl-C, SIGTERM and SIGHUP as a request to stop, so that none loses what a run has learned."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from namignizer.streams import ending_signals


class Stop:
    """A flag that any of those signals sets, so that the run stops between two steps.

    It is no `threading.Event`, whose lock a signal could find held, and wait on for ever.
    """

    def __init__(self) -> None:
        self.is_requested = False

    def listen(self) -> None:
        for number in _signals():
            if not (number == signal.SIGINT and self.is_requested):
                signal.signal(number, self._on_signal)

    def _on_signal(self, *_: object) -> None:
        self.is_requested = True
        signal.signal(signal.SIGINT, signal.default_int_handler)  # a second Ctrl-C does not wait


@contextmanager
def stop_requests() -> Iterator[Stop]:
    previous, stop = {number: signal.getsignal(number) for number in _signals()}, Stop()
    stop.listen()
    try:
        yield stop
    finally:
        for number, handler in previous.items():
            signal.signal(number, signal.SIG_DFL if handler is None else handler)


def _signals() -> tuple[int, ...]:
    in_main_thread = threading.current_thread() is threading.main_thread()
    return (signal.SIGINT, *ending_signals()) if in_main_thread else ()
