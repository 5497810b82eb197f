"""This program reads the keywords for `train` as a line of JSON, and reports in lines of JSON.

It ends as soon as nobody reads its standard output, so it cannot outlive the server.
"""

import json
import os
import sys
import threading
import time
from contextlib import suppress
from dataclasses import asdict
from typing import Any

import namignizer
from namignizer.errors import pieces_of


def report(**fields: Any) -> None:
    print(json.dumps(fields), flush=True)


def end_with_the_server() -> None:
    """Write spaces, which JSON ignores, and exit when that fails because the server has gone.

    Waiting for standard input to close would be simpler. But on Windows a library looks at that
    pipe as it loads, and hangs for as long as another thread is reading it.
    """
    with suppress(OSError):
        while True:
            os.write(sys.stdout.fileno(), b" ")
            time.sleep(0.1)
    os._exit(1)


if __name__ == "__main__":
    keywords = json.loads(sys.stdin.readline())
    threading.Thread(target=end_with_the_server, daemon=True).start()
    if hasattr(os, "nice"):
        os.nice(10)  # the page comes first
    try:
        namignizer.train(
            **keywords, verbose=False, progress=lambda step: report(progress=asdict(step))
        )
    except namignizer.NamignizerError as error:
        report(error=[piece._asdict() for piece in pieces_of(error.message)])
        sys.exit(1)
