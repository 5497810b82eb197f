"""How each culture names people. An origin is one file in origins/, with the fields of `Culture`.

An origin is the naming tradition that a spelling belongs to. It never says where a person is from.
"""

import re
import tomllib
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from anyascii import anyascii

from namignizer.alphabet import is_latin, unaccented

_VOWEL = "[aeiouyæœøıə]"
_WORD_BREAK = re.compile(r"[ \-.·・]")
_Y_AS_CONSONANT = re.compile("y(?=[aeiou])|(?<=[aeiou])y")
_ENTRIES = {
    path.stem.replace("_", " "): path
    for path in sorted(Path(__file__).with_name("origins").glob("*.toml"))
}

# The names of fantasy are made up: nobody bears them, and screening does not know them.
TODAY, HISTORY, FANTASY = "today", "history", "fantasy"
REALMS = {TODAY: "Today's world", HISTORY: "History", FANTASY: "Fantasy"}

Rules = list[list[str]]  # a pattern and its replacement, applied in turn


@dataclass(frozen=True)
class Syllables:
    """A syllable is a vowel, or a run of vowels that the language says as one."""

    like: str = ""  # an origin whose rule gives the fields that this one leaves out
    rewrite: Rules = field(default_factory=list)  # to drop silent letters, and part vowels with |
    one_syllable: str = _VOWEL  # the runs of vowels, without their accents
    y_is_a_vowel: bool = False  # even beside another

    def count(self, word: str) -> int:
        for pattern, replacement in self._rewrite:
            word = pattern.sub(replacement, word) if pattern.search(word) else word
        word = unaccented(word)
        if not self.y_is_a_vowel:
            word = _Y_AS_CONSONANT.sub("j", word)
        return len(self._syllable.findall(word))

    @cached_property
    def _rewrite(self) -> list[tuple[re.Pattern[str], str]]:
        return [(re.compile(pattern), replacement) for pattern, replacement in self.rewrite]

    @cached_property
    def _syllable(self) -> re.Pattern[str]:
        return re.compile(f"{self.one_syllable}|{_VOWEL}")


@dataclass(frozen=True)
class Romanising:
    """How its bearers write a name in Latin letters."""

    script: str = ""  # a range of letters, of which this is the usual language
    own_letters: str = ""  # that tell it from the usual language of its script
    rules: Rules = field(default_factory=list)  # where custom differs from anyascii's spelling
    then: str = ""  # an origin whose rules follow these
    plain: bool = False  # without the marks for long vowels and stress that scholars add
    look_alikes: dict[str, str] = field(default_factory=dict)  # letters that sources mix up

    def apply(self, name: str) -> str:
        """In lower case."""
        name = name.lower()
        for pattern, replacement in self.rules:
            name = re.sub(pattern, replacement, name)
        if self.then:
            return culture(self.then).romanising.apply(name)
        return re.sub("['`]", "", anyascii(name).lower())


@dataclass(frozen=True)
class Culture:
    realm: str = TODAY
    words: list[str] = field(default_factory=list)  # others that ask for it
    stands_in_for: list[str] = field(default_factory=list)  # narrower ones, with no entry
    wider: str = ""  # an origin that stands in, for a model that lacks this one
    peoples: list[str] = field(default_factory=list)  # if it is several origins together
    form: str = "{given} {surname}"  # of a whole name
    withdrawn: list[str] = field(default_factory=list)  # kinds whose inventions are garbled
    closed: list[str] = field(default_factory=list)  # kinds of which a new one would be a mistake
    # Where a surname has a form for each gender: the first rule that fits makes the feminine.
    feminine_surnames: Rules = field(default_factory=list)
    feminine_endings: str = ""  # a pattern
    syllables: Syllables = field(default_factory=Syllables)
    romanising: Romanising = field(default_factory=Romanising)
    # For the data build. By kind: its lists, rules that mend their names, and a pattern that
    # those must then match in lower case.
    sources: dict[str, str] = field(default_factory=dict)
    respelling: dict[str, Rules] = field(default_factory=dict)
    spelling: dict[str, str] = field(default_factory=dict)

    def feminine(self, surname: str) -> str:
        for pattern, replacement in self.feminine_surnames:
            if re.search(pattern, surname):
                return re.sub(pattern, replacement, surname)
        return surname

    def gender_shown_by(self, surname: str) -> str | None:
        if self.feminine_endings and re.search(f"(?:{self.feminine_endings})$", surname):
            return "female"
        return "male" if self.feminine(surname) != surname else None


@cache
def culture(origin: str) -> Culture:
    """A user's model may have an origin with no entry. That gets the plain rules."""
    entry = _entry(origin)
    syllables = entry.pop("syllables", {})
    syllables = _entry(syllables.get("like", "")).get("syllables", {}) | syllables
    romanising = entry.pop("romanising", {})
    return Culture(**entry, syllables=Syllables(**syllables), romanising=Romanising(**romanising))


def cultures() -> dict[str, Culture]:
    return {origin: culture(origin) for origin in _ENTRIES}


def origin_called(word: str) -> str | None:
    """Wales is welsh."""
    words = {
        origin: [origin, *each.words, *each.stands_in_for] for origin, each in cultures().items()
    }
    return next((origin for origin in words if word in words[origin]), None)


def count_syllables(name: str, origin: str | None) -> int:
    """Of a normalised name: Jane has one, and Akane three. With no origin it is read as English."""
    if not name.isascii() and not all(is_latin(letter) for letter in name if letter.isalpha()):
        name, origin = anyascii(name).lower(), "japanese" if max(name) > "\u3040" else "russian"
    words = [name] if name.isalpha() else _WORD_BREAK.split(name.replace("'", ""))
    return max(sum(map(culture(origin or "english").syllables.count, words)), 1)


def in_latin_letters(name: str) -> str:
    """A normalised name. Scripts that leave out vowels or show no sounds stay as they are."""
    every = [each.romanising for each in cultures().values()]
    marked = [each for each in every if any(letter in name for letter in each.own_letters)]
    marked += [each for each in every if each.script and re.search(f"[{each.script}]", name)]
    word = f"[a-z{''.join(each.script for each in every)}\u0300-\u036f]+"
    return re.sub(word, lambda found: marked[0].apply(found[0]), name) if marked else name


def _entry(origin: str) -> dict[str, Any]:
    return tomllib.loads(_ENTRIES[origin].read_text("utf-8")) if origin in _ENTRIES else {}
