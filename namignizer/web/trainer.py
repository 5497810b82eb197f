"""A program: the keywords for `train` as a line of JSON in, and a line of JSON for each report out.

It ends as soon as its standard input closes, so it cannot outlive the server.
"""

import json
import os
import sys
import threading
from dataclasses import asdict
from typing import Any

import namignizer
from namignizer.errors import pieces_of


def report(**fields: Any) -> None:
    print(json.dumps(fields), flush=True)


def end_with_the_server() -> None:
    os.read(sys.stdin.fileno(), 1)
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
