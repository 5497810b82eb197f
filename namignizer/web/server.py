"""Listening on a port until Ctrl-C, SIGTERM or SIGHUP."""

import errno
import signal
import socket
import threading
from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path

import uvicorn
from platformdirs import user_data_path

from namignizer.checks import check_number
from namignizer.errors import NamignizerError, quote
from namignizer.web.app import create_app

_SECONDS_TO_FINISH = 1  # for requests under way


class Server:
    def __init__(self, host: str, port: int, models: Path | None) -> None:
        """The port is held from here on, so a browser that comes early waits its turn."""
        check_number("port", port, 0, 65_535, whole=True)
        self.folder = models or user_data_path("namignizer", appauthor=False)
        self._socket = _listening(host, port)
        address, port = self._socket.getsockname()[:2]
        self.is_exposed = not ip_address(address).is_loopback
        self._app = create_app(self.folder, host, self.is_exposed)
        shown = "127.0.0.1" if host in ("", "0.0.0.0") else "::1" if host == "::" else host
        self.address = f"http://{f'[{shown}]' if ':' in shown else shown}:{port}/"

    def run(self, on_start: Callable[[], object]) -> None:
        config = uvicorn.Config(
            self._app,
            log_config=None,
            log_level="critical",
            timeout_graceful_shutdown=_SECONDS_TO_FINISH,
        )
        server = uvicorn.Server(config)
        # uvicorn handles Ctrl-C and SIGTERM itself. Under nohup, SIGHUP stays ignored.
        if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) == signal.SIG_DFL:
            signal.signal(signal.SIGHUP, server.handle_exit)
        threading.Thread(target=on_start, daemon=True).start()  # some browsers do not return
        with suppress(KeyboardInterrupt), self._socket:
            server.run([self._socket])


def _listening(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise NamignizerError.of(
                "port {} is in use, perhaps by another Namignizer. Choose another with `port`", port
            ) from error
        cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        raise NamignizerError.of(
            "cannot listen on `host` {}, `port` {}: {}", quote(host), port, cause
        ) from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each reply waits 40 ms
    return listener
