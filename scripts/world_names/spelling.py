"""One spelling for each name: in Latin letters, with its accents and capitals."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence

from anyascii import anyascii

from namignizer.alphabet import capitalise, is_latin, normalise, plain
from namignizer.cultures import culture
from world_names.listing import Source
from world_names.weighing import vouched_names

_PLAIN_MARKS = str.maketrans({"’": "'", "‘": "'", "–": "-", "\u200e": ""})
_WORTH_OF_AN_ACCENT = 4  # lists drop accents and apostrophes far more often than they add them


def as_written(name: str, kind: str, origin: str) -> str:
    return culture(origin).respelled(with_capitals(_in_latin_letters(name, origin)), kind)


def _in_latin_letters(name: str, origin: str) -> str:
    """As English readers meet it, without a scholar's marks."""
    romanising = culture(origin).romanising
    name = " ".join(unicodedata.normalize("NFC", name).translate(_PLAIN_MARKS).split())
    if not romanising.plain:
        return name.translate(str.maketrans(romanising.look_alikes))
    if all(is_latin(letter) for letter in name if letter.isalpha()):
        return re.sub("['`]", "", anyascii(name))
    return capitalise(romanising.apply(name))


def with_capitals(name: str) -> str:
    """Some registers have no lower case."""
    if not name.isupper():
        return name
    return re.sub(
        r"^(Mc|[OD]')(.)", lambda found: found[1] + found[2].upper(), capitalise(name.lower())
    )


def in_one_spelling(sources: Sequence[Source]) -> list[Source]:
    """Stefan and Ștefan are one name, unless both are vouched for.

    A list that has no accents keeps only the names that another can spell.
    """
    vouched = vouched_names(sources)
    votes: dict[str, Counter[str]] = defaultdict(Counter)  # by plain spelling
    for source in sources:
        totals: dict[str, Counter[str]] = defaultdict(Counter)
        for each in source.listings if source.has_accents else ():
            totals[plain_of(each.name)][each.name] += each.number
        for key, spellings in totals.items():
            for name, number in spellings.items():
                worth = 1 if normalise(name) == key else _WORTH_OF_AN_ACCENT
                votes[key][name] += worth * number / spellings.total()
    best = {
        key: max(spellings, key=lambda name: (name in vouched, spellings[name]))
        for key, spellings in votes.items()
    }
    return [
        source._replace(
            listings=[
                each if each.name in vouched else each._replace(name=best[plain_of(each.name)])
                for each in source.listings
                if plain_of(each.name) in best
            ]
        )
        for source in sources
    ]


def plain_of(name: str) -> str:
    return plain(normalise(name))
