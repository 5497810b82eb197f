"""Workers wait for each other here, before TensorFlow starts.

TensorFlow's own wait cannot be interrupted. So each worker calls the chief on the chief's port, and
when all have called, the chief tells them to go on and hands that port to TensorFlow.
"""

import select
import socket
import time
from collections.abc import Iterator
from contextlib import ExitStack, suppress

from namignizer.errors import TrainingError, TrainingInterrupted
from namignizer.training.cluster import SECONDS_TO_WAIT, Cluster
from namignizer.training.signals import Stop

_HERE, _GO_ON = b"here", b"go"
_PAUSE = 0.1  # seconds


def meet(cluster: Cluster, stop: Stop) -> None:
    if cluster.is_chief:
        _wait_for_all(cluster, _turns(stop))
    else:
        _call_the_chief(cluster, _turns(stop))


def _turns(stop: Stop) -> Iterator[None]:
    """One after each pause, until it is told to stop or has waited too long."""
    deadline = time.monotonic() + SECONDS_TO_WAIT
    while time.monotonic() < deadline:
        time.sleep(_PAUSE)
        if stop.is_requested:
            raise TrainingInterrupted("stopped while waiting for the other workers")
        yield
    raise TrainingError(
        f"the other workers did not all answer within {SECONDS_TO_WAIT} seconds. Start each one "
        "that TF_CONFIG lists"
    )


def _wait_for_all(cluster: Cluster, turns: Iterator[None]) -> None:
    has_both = socket.has_dualstack_ipv6()
    family, port = socket.AF_INET6 if has_both else socket.AF_INET, cluster.chief[1]
    try:
        listener = socket.create_server(("", port), family=family, dualstack_ipv6=has_both)
    except OSError as error:
        raise TrainingError(
            f"cannot listen on port {port} of TF_CONFIG: {error.strerror}"
        ) from error
    with ExitStack() as sockets:
        has_called = {sockets.enter_context(listener): False}
        while sum(has_called.values()) < cluster.workers - 1:
            next(turns)
            for ready in select.select(list(has_called), [], [], 0)[0]:
                if ready is listener:
                    has_called[sockets.enter_context(listener.accept()[0])] = False
                elif _received(ready) == _HERE:
                    has_called[ready] = True
                else:  # it has left, or is no worker
                    del has_called[ready]
        listener.close()
        for worker in filter(has_called.get, has_called):
            worker.sendall(_GO_ON)


def _call_the_chief(cluster: Cluster, turns: Iterator[None]) -> None:
    for _ in turns:
        with suppress(OSError), socket.create_connection(cluster.chief, timeout=2) as chief:
            chief.sendall(_HERE)
            while not select.select([chief], [], [], 0)[0]:
                next(turns)
            if _received(chief) == _GO_ON:
                return


def _received(connection: socket.socket) -> bytes:
    with suppress(OSError):
        return connection.recv(16)
    return b""
