"""Build the bundled lexicon from the files in data/. It takes a minute, and no training."""

import csv
import gzip
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from world_names import compiled
from world_names.tables import REGISTERS

from namignizer.alphabet import Alphabet, capitalise, normalise, plain, with_dotless_i
from namignizer.cultures import REALMS, culture, cultures
from namignizer.lexicon.entries import Entries
from namignizer.lexicon.lexicon import Lexicon, save_as_bundled
from namignizer.lexicon.own_scripts import OwnScripts
from namignizer.model.capitals import Capitals
from namignizer.model.known_names import KnownNames
from namignizer.model.labels import FEMALE, GIVEN, MALE, SURNAME, LabelSet, Values

DATA = Path(__file__).parent.parent / "data"
GENDERS = {"F": FEMALE, "M": MALE}
CREDITS = {
    "commonest": "model-compiled shares",
    "others": "a model-compiled list",
    "wikidata": "Wikidata",
    "faker": "Faker",
    "faker_js": "Faker.js",
    "mimesis": "Mimesis",
    "japanese": "japanese-personal-name-dataset",
    "israel": "Jewish births in Israel, 1949-2024 (CBS)",
    "poland": "Poland's population register (PESEL)",
    "geonames": "GeoNames",
    **{f"register:{title}": each.credit for title, each in REGISTERS.items()},
}
AMERICAN_CREDITS = {
    GIVEN: "births in the United States, 1880-2024 (SSA)",
    SURNAME: "the United States census of 2020",
}
# Changes of spelling that leave the sound: Hittler, Himler, Adolph, Trotski and Kapone.
SAME_SOUNDS = [
    (r"([^aeiou])", r"\1\1"),
    (r"(.)\1", r"\1"),
    ("f", "ph"),
    ("(?<![aeiou])y", "i"),
    ("(?<![aeiou])i", "y"),
    ("c(?=[aou])", "k"),
]

Row = dict[str, str]


def read_rows() -> tuple[list[Row], list[str]]:
    """And the infamous names. Each has a row, so that screening knows it."""
    with gzip.open(DATA / "world_names.csv.gz", "rt", encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    with (DATA / "infamous.csv").open(encoding="utf-8") as file:
        infamous = list(csv.DictReader(file))
    listed = {(row["name"], row["kind"], row["origin"]) for row in rows}
    blank = {"year": "", "weight": "1", "count": ""}
    rows += [r | blank for r in infamous if (r["name"], r["kind"], r["origin"]) not in listed]
    return rows, sorted({spelling for row in infamous for spelling in spellings_of(row)})


def spellings_of(row: Row) -> Iterator[str]:
    """Plain, and with any one change. Two would reach ordinary names, such as Lennyn."""
    name = normalise(row["name"])
    womens = culture(row["origin"]).feminine_forms(name) if row["kind"] == SURNAME else []
    for form in map(plain, [name, *womens]):
        yield form
        for pattern, replacement in SAME_SOUNDS:
            for found in re.finditer(pattern, form):
                yield form[: found.start()] + found.expand(replacement) + form[found.end() :]


def labels_of(row: Row) -> Values:
    gender = GENDERS.get(row["gender"], "")
    decade = row["year"] and row["year"] + "s"
    return {"gender": gender, "decade": decade, "kind": row["kind"], "origin": row["origin"]}


def entries_of(rows: Sequence[Row], owners: np.ndarray) -> Entries:
    values = list(map(labels_of, rows))
    labels = LabelSet.of({key: sorted({each[key] for each in values} - {""}) for key in values[0]})
    ids = np.array(list(map(labels.ids_of, values))).T
    weights, counts = (np.array([int(r[key] or 0) for r in rows]) for key in ("weight", "count"))
    unsorted = Entries(labels, owners.max() + 1, owners, ids, weights, counts)
    return unsorted.rows(np.argsort(owners, kind="stable"))


def capitals_of(rows: Sequence[Row], names: Sequence[str]) -> dict[str, Capitals]:
    """How each origin mostly writes each name, and under "" how the world does."""
    forms: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for row, name in zip(rows, names, strict=True):
        for origin in (row["origin"], ""):
            forms[origin, name][row["name"]] += int(row["weight"])
    usual: dict[str, dict[str, str]] = defaultdict(dict)
    for (origin, name), written in forms.items():
        [(usual[origin][name], _)] = written.most_common(1)
    return {
        origin: Capitals.learn(list(own), {n: own[n] for n in own if own[n] != capitalise(n)})
        for origin, own in usual.items()
    }


def read_own_scripts(rows: Sequence[Row], names: Sequence[str]) -> OwnScripts:
    normalised = {row["name"]: name for row, name in zip(rows, names, strict=True)}
    forms: dict[tuple[str, ...], dict[str, int]] = defaultdict(dict)
    with gzip.open(DATA / "own_scripts.csv.gz", "rt", encoding="utf-8") as file:
        for row in csv.DictReader(file):
            key = (
                normalised[row["name"]],
                row["kind"],
                row["origin"],
                GENDERS.get(row["gender"], ""),
            )
            forms[key][row["written"]] = int(row["weight"])
    return OwnScripts.of(forms)


def credits() -> dict[str, dict[str, str]]:
    """By origin and kind, the weightiest first."""
    found: dict[str, dict[str, str]] = defaultdict(dict)
    for origin in cultures():
        for kind, titles in culture(origin).sources.items():
            own = [CREDITS.get(each) or CREDITS[each.partition(":")[0]] for each in titles.split()]
            if kind == GIVEN and any(compiled.decades(origin)):
                own.append("model-compiled decades")
            found[origin][kind] = "; ".join(dict.fromkeys(own))
    found["american"] |= AMERICAN_CREDITS
    return found


if __name__ == "__main__":
    rows, infamous = read_rows()
    names = with_dotless_i([row["name"] for row in rows])
    known = KnownNames.of(set(names))
    lexicon = Lexicon(
        known,
        Alphabet.of(names).letters,
        entries_of(rows, known.indexes(names)),
        capitals_of(rows, names),
        infamous=infamous,
        nicknames=(DATA / "nicknames.txt").read_text(),
        said_alike=(DATA / "said_alike.txt").read_text("utf-8"),
        own_scripts=read_own_scripts(rows, names),
        sources=credits(),
        realms={realm: [o for o, c in cultures().items() if c.realm == realm] for realm in REALMS},
    )
    save_as_bundled(lexicon)
