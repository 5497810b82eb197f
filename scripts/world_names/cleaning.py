"""Dropping what is not what its label says.

That is placeholders, city districts, accents that hardly any of a group's names has, and, unless it
is compiled, a name that is far commoner in another origin or far likelier by its letter triples.
"""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence

import numpy as np

from namignizer.alphabet import (
    Alphabet,
    is_latin,
    is_spelled_as_name,
    normalise,
    to_ascii,
)
from namignizer.cultures import FANTASY, culture
from namignizer.model.labels import GIVEN, SURNAME
from namignizer.model.ngrams import NGrams
from world_names.listing import Listing, Source
from world_names.spelling import plain_of
from world_names.weighing import Groups, Row, vouched_names

Weights = Mapping[str, Counter[str]]  # of one kind, by origin and name

_FOREIGN_RATIO = 20
_LONGEST = 24  # letters
_FOREIGN_ODDS = 6  # in nats: about 400 to 1
_FOREIGN_ODDS_PER_LETTER = 0.75  # a long name needs more
_FOLDS = 5
_A_TO_Z = Alphabet("abcdefghijklmnopqrstuvwxyz")
_WELL_FORMED = re.compile(r"[^\W\d_]+(?:[ '-][^\W\d_]+){0,3}")
_NOT_A_TOWN = re.compile(
    r"\b(airport|avenue|barangay|base|camp|campus|cantonment|centre|center|colonia|colony|conjunto|county"
    r"|district|ejido|estates?|estación|fraccionamiento|gorodok|industrial|industriale|kerület"
    r"|mikrorayon|municipality|nagar|quartiere|rayon|refugee|residencial|sección|sector|shahri"
    r"|station|subdistrict|thị trấn|township|university|urbanización|ward|zona|zone|[ivx]+"
    r"|gun|headquarters|hayy|imeni|madinat|markaz|qendër|scalo|stazione|subdivision|trailer"
    r"|kafr|middle|phường|si|xã)\b"
)
# Apart from the lists that scoring uses, so that adding to those leaves this table as it is.
_PLACEHOLDER_WORDS = """test testing tester testuser null none undefined unknown unk unnamed
    notnamed noname nameless anonymous baby babyboy babygirl infant infantboy infantgirl infantmale
    infantfemale infantof newborn boy girl male female child name firstname lastname surname
    username user admin guest sample example dummy fake placeholder default blank empty missing tbd
    tba total asdf asdfg asdfgh qwerty qwertz azerty abc abcd xyz xx xxx xxxx foo foobar blah
    notapplicable notgiven notprovided johndoe janedoe loremipsum"""
_PLACEHOLDERS = frozenset(_PLACEHOLDER_WORDS.split())


def is_fit(name: str, kind: str, origin: str) -> bool:
    lower = normalise(name)
    if not (1 < len(lower) <= _LONGEST and _WELL_FORMED.fullmatch(lower)):
        return False
    if not all(is_latin(letter) for letter in lower if letter.isalpha()):
        return False
    run_together = any(
        name[i - 3 : i].islower() and name[i - 3 : i].isalpha() and name[i].isupper()
        for i in range(4, len(name))
    )
    words = re.split("[ '-]", lower)
    is_placeholder = "".join(words) in _PLACEHOLDERS or _PLACEHOLDERS.issuperset(words)
    if name.islower() or run_together or is_placeholder or not is_spelled_as_name(lower):
        return False
    if kind == "place" and _NOT_A_TOWN.search(lower):
        return False
    usual = "[^ ]+" if kind == "given" else ".+"
    return bool(re.fullmatch(culture(origin).spelling.get(kind, usual), lower))


def without_stray_letters(sources: Sequence[Source]) -> list[Source]:
    """An accent that hardly any of a group's names has is a slip, or another language."""
    names = {each.name.lower() for source in sources for each in source.listings}
    users = Counter(letter for name in names for letter in set(name) if not letter.isascii())
    stray = {letter for letter, count in users.items() if count < max(2, len(names) / 500)}
    stray -= set("".join(vouched_names(sources)).lower())
    return _keeping(sources, lambda each: stray.isdisjoint(each.name.lower()))


def without(sources: Sequence[Source], names: Sequence[str], gender: str = "") -> list[Source]:
    """With a gender, the names stay for the other."""
    unwanted = set(names)
    return _keeping(
        sources, lambda each: each.name not in unwanted or gender not in ("", each.gender)
    )


def _keeping(sources: Sequence[Source], is_wanted: Callable[[Listing], bool]) -> list[Source]:
    return [
        source._replace(listings=[each for each in source.listings if is_wanted(each)])
        for source in sources
    ]


def without_real_names_in_fantasy(kinds: dict[str, Groups]) -> dict[str, Groups]:
    """An elf called Ariel would be no original."""
    real = {
        plain_of(row.name)
        for kind in (GIVEN, SURNAME)
        for origin, rows in kinds[kind].items()
        for row in rows
        if culture(origin).realm != FANTASY
    }

    def original(rows: list[Row]) -> list[Row]:
        return [row for row in rows if plain_of(row.name) not in real]

    return {
        kind: {
            o: original(rows) if culture(o).realm == FANTASY else rows for o, rows in own.items()
        }
        for kind, own in kinds.items()
    }


def foreign_by_share(groups: Weights, measured: Weights) -> dict[str, set[str]]:
    """By origin, the names that are known to be far commoner in another: Jones among the French."""
    highest: dict[str, float] = {}
    for own in measured.values():
        total = own.total()
        for name, weight in own.items():
            highest[plain_of(name)] = max(highest.get(plain_of(name), 0), weight / total)
    foreign = {}
    for origin, own in groups.items():
        least = own.total() / _FOREIGN_RATIO  # the weight to keep a name that all bear elsewhere
        foreign[origin] = {
            name for name in own if own[name] < least * highest.get(plain_of(name), 0)
        }
    return foreign


def foreign_by_letters(groups: Weights) -> dict[str, set[str]]:
    """By origin, the names that another origin's letter triples find far likelier than its own.

    Lists of names in use hold many from elsewhere: Alparslan in a Dutch one, Mohamed in a Swedish.
    """
    folded = {o: sorted({to_ascii(name) for name in group}) for o, group in groups.items()}
    rivals = {origin: NGrams(_A_TO_Z, names, order=3) for origin, names in folded.items()}
    foreign = {}
    for origin, names in folded.items():
        own = np.empty(len(names))
        for fold in range(_FOLDS):  # a name is judged by triples that have not seen it
            others = [name for index, name in enumerate(names) if index % _FOLDS != fold]
            own[fold::_FOLDS] = _log_probs(NGrams(_A_TO_Z, others, order=3), names[fold::_FOLDS])
        # An origin that shares many of these names is kin, and proves nothing against them.
        distant = [o for o in rivals if len(set(names).intersection(folded[o])) < len(names) / 4]
        best = np.max([_log_probs(rivals[o], names) for o in distant], axis=0)
        limits = [max(_FOREIGN_ODDS, _FOREIGN_ODDS_PER_LETTER * len(name)) for name in names]
        odd = {names[index] for index in np.flatnonzero(best - own > limits)}
        foreign[origin] = {name for name in groups[origin] if to_ascii(name) in odd}
    return foreign


def _log_probs(triples: NGrams, names: list[str]) -> np.ndarray:
    return triples.letter_log_probs(names).sum(axis=1)
