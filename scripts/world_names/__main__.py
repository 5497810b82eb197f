"""Build the tables of world names in data/. Needs pip, npm and node; see data/README.md."""

import argparse
import csv
import gzip
import io
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from namignizer.alphabet import is_latin
from namignizer.cultures import TODAY, culture, cultures
from namignizer.model.labels import FEMALE, GIVEN, MALE, PLACE, SURNAME
from world_names import cleaning, compiled, eras, own_scripts, packages, tables, weighing
from world_names.listing import Listing, Source
from world_names.spelling import as_written, in_one_spelling, plain_of, with_capitals
from world_names.weighing import Groups, Row

DATA = Path(__file__).parents[2] / "data"
COLUMNS = "name", "kind", "origin", "gender", "year", "weight", "count"
FORM_COLUMNS = "name", "kind", "origin", "gender", "written", "weight"
GENDER_CODES = {FEMALE: "F", MALE: "M", "": ""}


class Build:
    def __init__(self, folder: Path) -> None:
        self._packages = packages.Packages(folder)
        self._tables = tables.Tables(folder)
        # By origin and kind: the forms in other scripts that the packages have had.
        self.forms: dict[tuple[str, str], own_scripts.Forms] = defaultdict(own_scripts.new_forms)

    def people(self, kind: str) -> Groups:
        sources = self._sources_by_origin(kind)
        heads = {origin: weighing.measured_rows(own) for origin, own in sources.items()}
        groups = {
            origin: [*heads[origin], *weighing.tail_rows(own, heads[origin], kind)]
            for origin, own in sources.items()
        }
        american = self._american_given_names() if kind == GIVEN else self._census(groups["irish"])
        groups = _without_strangers(groups, sources, heads | {"american": american})
        for origin, rows in groups.items():
            if kind == SURNAME and culture(origin).feminine_endings:
                groups[origin] = list(weighing.with_feminine_forms(rows, culture(origin)))
            elif kind == GIVEN:
                rows += list(eras.estimated_rows(origin, rows))
        return groups | {"american": american}

    def places(self) -> Groups:
        """A place weighs one for each town of its name."""
        sources, groups = self._sources_by_origin(PLACE), {}
        for origin, own in sources.items():
            towns = Counter(each.name for source in own for each in source.listings)
            groups[origin] = [Row(name, "", "", number) for name, number in towns.items()]
        # American towns have their names from many languages, as American people do.
        return _without_strangers(groups, sources, {}) | {"american": groups["american"]}

    def _sources_by_origin(self, kind: str) -> dict[str, list[Source]]:
        found = {}
        for origin, each in cultures().items():
            if kind in each.sources:
                sources = [self._read(title, kind, origin) for title in each.sources[kind].split()]
                sources = in_one_spelling(cleaning.without_stray_letters(sources))
                for key, gender in ((kind, ""), ("F", FEMALE), ("M", MALE)):
                    sources = cleaning.without(sources, compiled.rejected(origin, key), gender)
                found[origin] = sources
        return found

    def _read(self, title: str, kind: str, origin: str) -> Source:
        """A title is a reader and its argument, as in `wikidata:fr`."""
        reader, _, argument = title.partition(":")
        owner = next(o for o in (self._packages, self._tables, compiled) if hasattr(o, reader))
        source = getattr(owner, reader)(argument or origin, kind)
        listings, spelled = [], {}
        for name, gender, number, decade, forms in source.listings:
            if name not in spelled:
                written = as_written(name, kind, origin)
                spelled[name] = written if cleaning.is_fit(written, kind, origin) else None
            if spelled[name] and kind != PLACE:
                is_romanised = not any(map(is_latin, name))
                key = plain_of(spelled[name]), gender if kind == GIVEN else ""
                self.forms[origin, kind][key].update(
                    [with_capitals(name)] if is_romanised else forms
                )
            # Women's surnames are made by rule, and a list with no genders is mostly dirt.
            if not source.is_vouched_for and (kind, gender) in ((SURNAME, FEMALE), (GIVEN, "")):
                continue
            if written := name if source.is_vouched_for else spelled[name]:
                listings.append(Listing(written, gender if kind == GIVEN else "", number, decade))
        return source._replace(listings=listings)

    def _american_given_names(self) -> list[Row]:
        genders = {code: gender for gender, code in GENDER_CODES.items()}
        typing_errors = set(compiled.rejected("american", GIVEN))
        with gzip.open(DATA / "us_names.csv.gz", "rt", newline="") as file:
            return [
                Row(row["Name"], genders[row["Gender"]], row["Year"], *[int(row["Count"])] * 2)
                for row in csv.DictReader(file)
                if row["Name"] not in typing_errors
            ]

    def _census(self, irish: list[Row]) -> list[Row]:
        """It has no apostrophes, so the Irish names supply them."""
        spelled = {plain_of(row.name): row.name for row in irish if row.name.startswith("O'")}
        rows = [
            Row(spelled.get(name.lower()) or with_capitals(name), "", "", count, count)
            for name, count in self._packages.census_surnames()
            if name.isalpha() and cleaning.is_fit(name.capitalize(), SURNAME, "american")
        ]
        rejected = set(compiled.rejected("american", SURNAME))
        return [row for row in rows if row.name not in rejected]


def _without_strangers(groups: Groups, sources: dict[str, list[Source]], heads: Groups) -> Groups:
    weights = {origin: weighing.totals_by_name(rows) for origin, rows in groups.items()}
    measured = {origin: weighing.totals_by_name(rows) for origin, rows in heads.items()}
    living = {origin: own for origin, own in weights.items() if culture(origin).realm == TODAY}
    by_letters = defaultdict(set, cleaning.foreign_by_letters(living))
    by_share = cleaning.foreign_by_share(weights, measured)
    clean = {}
    for origin, rows in groups.items():
        foreign = (by_letters[origin] | by_share[origin]) - weighing.vouched_names(sources[origin])
        clean[origin] = [row for row in rows if row.name not in foreign]
    return clean


def _cells(kind: str, groups: Groups) -> Iterator[tuple[str | int, ...]]:
    for origin in sorted(groups):
        for name, gender, decade, weight, count in sorted(groups[origin]):
            numbers = max(round(weight), 1), round(count) or ""
            yield name, kind, origin, GENDER_CODES[gender], decade, *numbers


def _write_table(path: Path, rows: Sequence[Sequence[str | int]]) -> None:
    table = io.StringIO()
    csv.writer(table, lineterminator="\n").writerows(rows)
    path.write_bytes(gzip.compress(table.getvalue().encode(), mtime=0))  # the same bytes each build


def main(folder: Path) -> None:
    if not (folder / "faker_js").exists():
        packages.download(folder)
    if not (folder / tables.NAMES).exists():
        tables.download(folder)
    build = Build(folder)
    kinds = {GIVEN: build.people(GIVEN), SURNAME: build.people(SURNAME), PLACE: build.places()}
    kinds = cleaning.without_real_names_in_fantasy(kinds)
    rows = [row for kind, groups in kinds.items() for row in _cells(kind, groups)]

    _write_table(DATA / "world_names.csv.gz", [COLUMNS, *rows])
    forms = [
        (name, kind, origin, GENDER_CODES[gender], form, weight)
        for kind in (GIVEN, SURNAME)
        for origin, own in sorted(kinds[kind].items())
        for name, gender, weights in own_scripts.forms_of_rows(
            origin, kind, own, build.forms[origin, kind]
        )
        for form, weight in weights.most_common()
    ]
    _write_table(DATA / "own_scripts.csv.gz", [FORM_COLUMNS, *forms])
    wrong = compiled.rejected("english", "nicknames")
    (DATA / "nicknames.txt").write_text(packages.nicknames(folder, wrong))
    names, origins = {str(row[0]).lower() for row in rows}, {row[2] for row in rows}
    print(f"{len(rows):,} rows, {len(names):,} names, {len(origins)} origins")


parser = argparse.ArgumentParser("scripts/build_world_names", description=__doc__)
parser.add_argument(
    "--keep", type=Path, help="keep the packages in this folder, for the next build"
)
with tempfile.TemporaryDirectory() as temporary:
    main(parser.parse_args().keep or Path(temporary))
