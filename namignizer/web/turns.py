"""Slow work takes turns at the cores, and stops when its client has gone or the server stops."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from anyio import from_thread
from fastapi import Request

from namignizer.errors import NamignizerError

_AT_ONCE = 2  # more would only fight over the cores, and starve the thread that serves the page


class Turns:
    def __init__(self, stopping: threading.Event) -> None:
        self._stopping = stopping
        self._free = threading.Semaphore(_AT_ONCE)

    @contextmanager
    def taken(self, request: Request) -> Iterator[Callable[..., None]]:
        """The work is to call what this gives now and then, to let any that is waiting go first."""

        def give_way(*_: object) -> None:
            self._free.release()
            try:
                # A stopping server's loop may never answer, so it is not asked.
                has_gone = self._stopping.is_set() or from_thread.run(request.is_disconnected)
            finally:
                self._free.acquire()
            if has_gone or self._stopping.is_set():
                raise NamignizerError("nobody is waiting for this any more")

        with self._free:
            give_way()
            yield give_way
