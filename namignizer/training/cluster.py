"""Training on several machines: this process's place in TF_CONFIG, and the wait for the others.

TensorFlow's own wait cannot be interrupted. So each worker calls the chief on the chief's port, and
when all have called, the chief tells them to go on and hands that port to TensorFlow.
"""

import json
import os
import select
import socket
import time
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from typing import NamedTuple
from urllib.parse import urlsplit

from namignizer.errors import TrainingError, TrainingInterrupted
from namignizer.training.signals import Stop

SECONDS_TO_WAIT = 300  # for another worker, which someone may have to start by hand
_HERE, _GO_ON = b"here", b"go"
_PAUSE = 0.1  # seconds, so that Ctrl-C seems to act at once


class Cluster(NamedTuple):
    workers: int
    is_chief: bool  # only the chief writes files
    chief: tuple[str, int] = ("", 0)  # its host and port


def read_cluster() -> Cluster:
    try:
        config = json.loads(os.environ.get("TF_CONFIG") or "{}")
        if not config:
            return Cluster(workers=1, is_chief=True)
        jobs, task = config["cluster"], config["task"]
        tasks = [(job, i) for job in ("chief", "worker") for i in range(len(jobs.get(job, ())))]
        is_chief = tasks.index((task["type"], int(task["index"]))) == 0
        if len(tasks) == 1:
            return Cluster(1, is_chief)
        address = urlsplit("//" + jobs[tasks[0][0]][0])
        return Cluster(len(tasks), is_chief, (address.hostname or "", int(str(address.port))))
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise TrainingError(
            "TF_CONFIG must be JSON with a 'cluster' of workers as host:port, and a 'task' that is "
            "one of them"
        ) from error


def meet(cluster: Cluster, stop: Stop) -> None:
    if cluster.is_chief:
        _wait_for_all(cluster, _pauses(stop))
    else:
        _call_the_chief(cluster, _pauses(stop))


def _pauses(stop: Stop) -> Iterator[None]:
    """Yield after each short pause. Raise when told to stop, or when the wait is too long."""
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


def _wait_for_all(cluster: Cluster, pauses: Iterator[None]) -> None:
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
            next(pauses)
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


def _call_the_chief(cluster: Cluster, pauses: Iterator[None]) -> None:
    for _ in pauses:
        with suppress(OSError), socket.create_connection(cluster.chief, timeout=2) as chief:
            chief.sendall(_HERE)
            while not select.select([chief], [], [], 0)[0]:
                next(pauses)
            if _received(chief) == _GO_ON:
                return


def _received(connection: socket.socket) -> bytes:
    with suppress(OSError):
        return connection.recv(16)
    return b""
