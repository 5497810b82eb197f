"""Real German people, against Faker's."""

import sys
from collections.abc import Callable, Iterator
from functools import partial

from faker import Faker

from benchmarks.measure import NAMIGNIZER, Row, against, process_seconds, seconds_in_turns
from namignizer.faker_provider import NameProvider

PEOPLE = 100_000
_FAKER = f"""
from faker import Faker
fake = Faker("de_DE")
for _ in range({PEOPLE}):
    print(fake.name())
"""


def people() -> Iterator[Row]:
    options = f"--full --origin german --known-only --allow-repeats -n {PEOPLE} --format csv"
    command = (*NAMIGNIZER, "generate-names", *options.split())
    ours, theirs = process_seconds(command, (sys.executable, "-c", _FAKER))
    yield against(f"{PEOPLE:,} real people as CSV, whole process", ours, "Faker", theirs)

    with_provider, alone = Faker("de_DE"), Faker("de_DE")
    with_provider.add_provider(NameProvider)
    with_provider.name()  # the first call builds its tables
    for method in ("name", "first_name"):
        actions = (partial(_call, getattr(fake, method)) for fake in (with_provider, alone))
        ours, theirs = (each * 1e6 / PEOPLE for each in seconds_in_turns(*actions))
        yield against(f"One `fake.{method}()`", ours, "Faker's own", theirs, "µs")


def _call(method: Callable[[], str]) -> None:
    for _ in range(PEOPLE):
        method()
