"""Reading a table of the size and shape of Kaggle's NationalNames.csv."""

import csv
from collections import deque
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measure import NAMIGNIZER, Row, growth, process, seconds_in_turns, us_rows
from namignizer.data_utils import read_names


def reading(folder: Path) -> Iterator[Row]:
    # data/ is summed by decade. Spread over years again, and in order of year, it is Kaggle's size.
    yearly = [
        (int(decade) + offset, gender, -(int(count) // years), name)
        for name, gender, decade, count in us_rows()
        for years in [min(10, max(1, int(count) // 8))]
        for offset in range(years)
    ]
    lines = [
        f"{number},{name},{year},{gender},{-count}\n"
        for number, (year, gender, count, name) in enumerate(sorted(yearly), start=1)
    ]
    full, tenth = folder / "full.csv", folder / "tenth.csv"
    for path, step in ((full, 1), (tenth, 10)):
        path.write_text("Id,Name,Year,Gender,Count\n" + "".join(lines[::step]))
    title = f"{len(lines):,} rows"
    del yearly, lines

    def bare_pass() -> None:
        with full.open(newline="") as file:
            deque(csv.reader(file), maxlen=0)

    ours, bare = seconds_in_turns(lambda: read_names(full), bare_pass, rounds=5)
    yield Row(
        f"`read_names`, {title}",
        f"{ours:.2f} s",
        f"`csv.reader`: {bare:.2f} s",
        f"{ours / bare:.1f}× the time",
    )
    usages = (process(*NAMIGNIZER, "train", path, "--dry-run") for path in (full, tenth))
    yield growth(f"`train --dry-run`, {title}", *usages)
