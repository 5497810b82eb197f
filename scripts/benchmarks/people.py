"""Real people, against Faker's."""

import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from faker import Faker

from benchmarks.measure import (
    NAMIGNIZER,
    Row,
    against,
    growth,
    process,
    process_seconds,
    seconds_in_turns,
)
from namignizer.faker_provider import NameProvider

PEOPLE = 100_000
_FAKER = """
import sys
from faker import Faker
fake = Faker(sys.argv[1])
for _ in range(int(sys.argv[2])):
    print(fake.name())
"""
_PEOPLE = f"generate-names --full --known-only --allow-repeats -n {PEOPLE} --format csv"
_REQUESTS = {
    "real people": ("--origin german", "de_DE"),
    "people with birth years": ("--origin german --year 1940-2005", "de_DE"),
    "people in their own script": ("--origin japanese --script native", "ja_JP"),
}


def people() -> Iterator[Row]:
    for title, (options, locale) in _REQUESTS.items():
        command = (*NAMIGNIZER, *_PEOPLE.split(), *options.split())
        ours, theirs = process_seconds(command, (sys.executable, "-c", _FAKER, locale, str(PEOPLE)))
        yield against(f"{PEOPLE:,} {title} as CSV, whole process", ours, "Faker", theirs)

    with_provider, alone = Faker("de_DE"), Faker("de_DE")
    with_provider.add_provider(NameProvider)
    with_provider.name()  # the first call builds its tables
    for method in ("name", "first_name"):
        actions = (partial(_call, getattr(fake, method)) for fake in (with_provider, alone))
        ours, theirs = (each * 1e6 / PEOPLE for each in seconds_in_turns(*actions))
        yield against(f"One `fake.{method}()`", ours, "Faker's own", theirs, "µs")


def replacing(folder: Path) -> Iterator[Row]:
    table, usages = folder / "people.csv", []
    origins = [f"--origin={each}" for each in ("american", "german", "polish", "korean", "indian")]
    for size in (PEOPLE // 10, PEOPLE):
        command = (*NAMIGNIZER, "generate-names", "--full", "--known-only", *origins, f"-n{size}")
        table.write_bytes(b"name\n" + subprocess.check_output(command))
        usages.append(process(*NAMIGNIZER, "replace-names", table))
    yield growth(f"Replacing {PEOPLE:,} different people", *usages[::-1])
    screening = (*NAMIGNIZER, "score-a-name", "--format", "csv", "--file", table)
    ours, theirs = process_seconds((*NAMIGNIZER, "replace-names", table), screening, rounds=3)
    yield against("The same", ours, "screening them", theirs)


def _call(method: Callable[[], str]) -> None:
    for _ in range(PEOPLE):
        method()
