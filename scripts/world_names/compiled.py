"""The model-compiled lists in data/model_compiled/. data/README.md says what they are.

Each table has lists called F, M, surname and place, of names between commas. In [commonest] a name
may be followed by its percentage of `people`. In [written] it is followed by its own script, as in
`Wang = 王 / 汪`.
"""

import re
import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from namignizer.model.labels import FEMALE, GIVEN, MALE, PLACE, SURNAME
from world_names.listing import Figures, Listing, Source

FOLDER = Path(__file__).parents[2] / "data" / "model_compiled"
_LISTS = {GIVEN: {"F": FEMALE, "M": MALE}, SURNAME: {"surname": ""}, PLACE: {"place": ""}}
_WITH_PERCENT = re.compile(r"(.+) ([\d.]+)")


def commonest(origin: str, kind: str) -> Source:
    """Between two names that have a percentage, the shares fall geometrically."""
    table, listings = _file(origin)["commonest"], []
    for key, gender in _LISTS[kind].items():
        items = _items(table[key])
        anchors = {
            at: hit for at, item in enumerate(items) if (hit := _WITH_PERCENT.fullmatch(item))
        }
        known = np.log([float(hit[2]) / 100 for hit in anchors.values()])
        shares = np.exp(np.interp(range(len(items)), list(anchors), known))
        people = table["people"] / len(_LISTS[kind])
        for at, item in enumerate(items):
            listings.append(
                Listing(anchors[at][1] if at in anchors else item, gender, shares[at] * people)
            )
    return Source(listings, Figures.WEIGHTS, table["people"], is_vouched_for=True)


def others(origin: str, kind: str) -> Source:
    table = _file(origin)["others"]
    lists = _LISTS[kind] | {kind: ""}  # given names may have no gender
    listings = [
        Listing(name, gender)
        for key, gender in lists.items()
        for name in _items(table.get(key, ""))
    ]
    return Source(listings, is_vouched_for=True)


def decades(origin: str) -> Iterator[tuple[str, str, list[str]]]:
    """Each decade's first year and gender, with its commonest names in order."""
    for decade, table in _file(origin).get("decades", {}).items():
        for key, gender in _LISTS[GIVEN].items():
            yield decade, gender, _items(table[key])


def written(origin: str, kind: str) -> Iterator[tuple[str, str, list[str]]]:
    """Each name and gender, with its forms in its own script, commonest first."""
    for key, gender in _LISTS[kind].items():
        for item in _items(_file(origin).get("written", {}).get(key, "")):
            name, forms = item.split(" = ")
            yield name, gender, forms.split(" / ")


def rejected(origin: str, key: str) -> list[str]:
    """The key is a kind, or F or M for given names that a source puts under the wrong gender."""
    return _items(_file(origin).get("rejected", {}).get(key, ""))


@cache
def _file(origin: str) -> dict[str, Any]:
    path = FOLDER / f"{origin.replace(' ', '_')}.toml"
    return tomllib.loads(path.read_text("utf-8")) if path.exists() else {}


def _items(text: str) -> list[str]:
    return [" ".join(item.split()) for item in text.split(",") if item.strip()]
