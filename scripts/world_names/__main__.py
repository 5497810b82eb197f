"""Build data/world_names.csv.gz. Needs pip, npm and node; see data/README.md."""

import argparse
import csv
import gzip
import io
import tempfile
from collections.abc import Iterator
from pathlib import Path

from namignizer.cultures import culture, cultures
from namignizer.model.labels import FEMALE, MALE
from world_names import cleaning
from world_names.cleaning import Group
from world_names.packages import Packages, download
from world_names.spelling import in_latin_letters

DATA = Path(__file__).parents[2] / "data"
FEWEST_NAMES = 140  # from fewer, a group's inventions are garbled
GENDER_CODES = {FEMALE: "F", MALE: "M", "": ""}

Row = tuple[str, str, str, str, str, int]


def read_group(packages: Packages, kind: str, origin: str) -> Group:
    """A place counts once for each town of its name, and any other name once."""
    group = Group()
    for source in culture(origin).sources[kind].split():
        reader, _, argument = source.partition(":")
        for written, gender in getattr(packages, reader)(argument, kind):
            name = in_latin_letters(written, origin)
            if cleaning.is_fit(name, kind, origin):
                group[name, gender] = group[name, gender] + 1 if kind == "place" else 1
    return cleaning.without_stray_letters(group)


def rows_of_kind(packages: Packages, kind: str) -> Iterator[Row]:
    groups = {o: read_group(packages, kind, o) for o in cultures() if kind in culture(o).sources}
    foreign = cleaning.foreign_names(groups)
    for origin, group in groups.items():
        if "compiled" not in culture(origin).sources[kind]:
            group = Group({key: n for key, n in group.items() if key[0] not in foreign[origin]})
        if kind != "place":
            group = cleaning.with_sound_genders(group, origin)
        if len({name for name, _ in group}) >= FEWEST_NAMES:
            for (name, gender), count in sorted(group.items()):
                yield name, kind, origin, GENDER_CODES[gender], "", count


def american_rows(packages: Packages) -> Iterator[Row]:
    with gzip.open(DATA / "us_names.csv.gz", "rt", newline="") as file:
        for row in csv.DictReader(file):
            yield row["Name"], "given", "american", row["Gender"], row["Year"], int(row["Count"])
    for name, count in sorted(packages.census_surnames()):
        if name.isalpha() and cleaning.is_fit(name.capitalize(), "surname", "american"):
            written = name.capitalize()
            if written.startswith("Mc"):  # the Census has no lower case to show this
                written = "Mc" + name[2:].capitalize()
            yield written, "surname", "american", "", "", count


def build(folder: Path) -> None:
    if not (folder / "package").exists():
        download(folder)
    packages = Packages(folder)
    rows = list(american_rows(packages))
    for kind in ("given", "surname", "place"):
        rows += rows_of_kind(packages, kind)

    table = io.StringIO()
    writer = csv.writer(table, lineterminator="\n")
    writer.writerows([("name", "kind", "origin", "gender", "year", "count"), *rows])
    content = gzip.compress(table.getvalue().encode(), mtime=0)  # the same bytes each build
    (DATA / "world_names.csv.gz").write_bytes(content)
    names, origins = {row[0].lower() for row in rows}, {row[2] for row in rows}
    print(f"{len(rows):,} rows, {len(names):,} names, {len(origins)} origins")


parser = argparse.ArgumentParser("scripts/build_world_names", description=__doc__)
parser.add_argument(
    "--keep", type=Path, help="keep the packages in this folder, for the next build"
)
with tempfile.TemporaryDirectory() as temporary:
    build(parser.parse_args().keep or Path(temporary))
