"""`/api/generate` for 20 names, over HTTP, with one client and with eight."""

import json
import subprocess
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import numpy as np

from benchmarks.measure import NAMIGNIZER, Row

SEARCHES = {
    "plain": {},
    "Polish full names": {"origin": "polish", "full": True},
    "th…wen": {"starts_with": "th", "ends_with": "wen"},
    "like Eleanor": {"like": "Eleanor"},
    "a cast of three origins": {
        "origin": ["elf", "korean", "irish"],
        "full": True,
        "distinct": True,
    },
}


def seconds_each(port: int, search: dict[str, str], requests: int) -> list[float]:
    connection, timings = HTTPConnection("127.0.0.1", port), []
    body, headers = json.dumps({"n": 20, **search}), {"Content-Type": "application/json"}
    for _ in range(requests):
        start = time.perf_counter()
        connection.request("POST", "/api/generate", body, headers)
        assert len(json.load(connection.getresponse())) == 20
        timings.append(time.perf_counter() - start)
    connection.close()
    return timings


def latency(port: int, search: dict[str, str], clients: int, requests: int) -> str:
    with ThreadPoolExecutor(clients) as pool:
        timings = list(pool.map(lambda _: seconds_each(port, search, requests), range(clients)))
    median, tail = 1000 * np.percentile(timings, [50, 95])
    return f"median {median:.0f} ms, 95th percentile {tail:.0f} ms"


def web(folder: Path) -> Iterator[Row]:
    command = [*NAMIGNIZER, "serve", "--port", "0", "--no-browser", "--models", str(folder)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            port = urlsplit(server.stdout.readline().split()[-1]).port
            seconds_each(port, {}, 1)  # which loads the model
            for title, search in SEARCHES.items():
                yield Row(f"`/api/generate`, {title}", latency(port, search, 1, 40))
            yield Row("`/api/generate`, plain, 8 clients", latency(port, {}, 8, 20))
        finally:
            server.terminate()
