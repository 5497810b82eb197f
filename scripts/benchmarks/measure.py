"""Timing and memory, and the data that the benchmarks share."""

import csv
import gzip
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

US_NAMES = Path(__file__).parents[2] / "data" / "us_names.csv.gz"
NAMIGNIZER = (sys.executable, "-m", "namignizer")
# A child's peak memory starts from its parent's, so a small process stands in between.
_LAUNCHER = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


class Row(NamedTuple):
    measure: str
    ours: str
    baseline: str = ""
    ratio: str = ""


class Usage(NamedTuple):
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s, {self.megabytes:.0f} MB"


def process(*command: object) -> Usage:
    launch = [sys.executable, "-c", _LAUNCHER, *map(str, command)]
    result = subprocess.run(launch, capture_output=True, text=True)
    if result.returncode:
        sys.exit(result.stderr)
    seconds, peak = map(float, result.stdout.split())
    return Usage(seconds, peak / (2**20 if sys.platform == "darwin" else 2**10))


def seconds_in_turns(*actions: Callable[[], object], rounds: int = 3) -> list[float]:
    """Each action's median. They take turns, so that a slow spell of the machine hits them all."""

    def seconds(action: Callable[[], object]) -> float:
        start = time.perf_counter()
        action()
        return time.perf_counter() - start

    timings = [[seconds(action) for action in actions] for _ in range(rounds)]
    return [statistics.median(column) for column in zip(*timings, strict=True)]


def process_seconds(*commands: tuple[object, ...], rounds: int = 5) -> list[float]:
    """As `seconds_in_turns`, for whole processes."""
    timings = [[process(*command).seconds for command in commands] for _ in range(rounds)]
    return [statistics.median(column) for column in zip(*timings, strict=True)]


def against(measure: str, ours: float, baseline: str, theirs: float, unit: str = "s") -> Row:
    times = f"{ours:.2f} {unit}", f"{baseline}: {theirs:.2f} {unit}"
    return Row(measure, *times, f"{ours / theirs:.1f}× the time")


def growth(measure: str, large: Usage, small: Usage) -> Row:
    return Row(
        measure, str(large), f"a tenth: {small}", f"{large.seconds / small.seconds:.1f}× the time"
    )


def us_rows() -> list[list[str]]:
    with gzip.open(US_NAMES, "rt", newline="") as file:
        return list(csv.reader(file))[1:]
