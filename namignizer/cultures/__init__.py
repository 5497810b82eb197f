"""How each culture names people. An origin is one file in origins/, with the fields of `Culture`.

An origin is the naming tradition that a spelling belongs to. It never says where a person is from.
"""

import re
import tomllib
import unicodedata
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from anyascii import anyascii

from namignizer.alphabet import is_in_latin, is_latin, unaccented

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
    feminine_surnames: Rules = field(default_factory=list)  # as the culture's, in its own script
    letter_for_letter: dict[str, str] = field(default_factory=dict)  # back, if that is ever sure

    def undo(self, name: str) -> str:
        """In lower case, or nothing if a letter has no counterpart."""
        letters = "|".join(sorted(self.letter_for_letter, key=len, reverse=True))
        own = re.sub(letters, lambda found: self.letter_for_letter[found[0]], name)
        return "" if any(map(is_latin, own)) else own

    def apply(self, name: str) -> str:
        """In lower case."""
        name = name.lower()
        for pattern, replacement in self.rules:
            name = re.sub(pattern, replacement, name)
        if self.then:
            return culture(self.then).romanising.apply(name)
        return re.sub("['`]", "", anyascii(name).lower())


@dataclass(frozen=True)
class Form:
    """Of a whole name."""

    text: str = "{given} {surname}"
    share: float = 1  # against the other forms
    gender: str = ""  # if it is for one alone


@dataclass(frozen=True)
class Patronymic:
    """In each list the first rule that fits is used. A man whom none fits is nobody's father."""

    rules: Rules = field(default_factory=list)  # from his name to his son's patronymic
    feminine: Rules = field(default_factory=list)  # and from that to his daughter's
    endings: dict[str, str] = field(default_factory=dict)  # by gender, as patterns

    @cached_property
    def patterns(self) -> dict[str, re.Pattern[str]]:
        """By gender: each finds a word that ends as a patronymic does."""
        return {gender: re.compile(f"(?:{own})$") for gender, own in self.endings.items()}

    def of(self, father: str, is_for_a_daughter: bool) -> str | None:
        own = by_first_rule(self.rules, father)
        return by_first_rule(self.feminine, own) if own and is_for_a_daughter else own


@dataclass(frozen=True)
class Community:
    """Names that go together, by kind. Each list is lower case, with commas between."""

    given: str = ""
    surname: str = ""
    has_the_rest: bool = False  # all that no community lists

    def lists(self, kind: str, name: str) -> bool:
        return name in _listed(getattr(self, kind, ""))


@dataclass(frozen=True)
class Culture:
    realm: str = TODAY
    words: list[str] = field(default_factory=list)  # others that ask for it
    stands_in_for: list[str] = field(default_factory=list)  # narrower ones, with no entry
    wider: str = ""  # an origin that stands in, for a model that lacks this one
    peoples: list[str] = field(default_factory=list)  # if it is several origins together
    same_language_as: str = ""  # an origin with which it shares many names
    locales: list[str] = field(default_factory=list)  # languages, or those of one country
    # Kinds, or such as "given male", of which a language model kept under two thirds of 200.
    reads_badly: list[str] = field(default_factory=list)
    closed: list[str] = field(default_factory=list)  # kinds of which a new one would be a mistake
    forms: list[Form] = field(default_factory=list)
    patronymic: Patronymic = field(default_factory=Patronymic)
    own_script_patronymic: Patronymic = field(default_factory=Patronymic)
    # Slots that only a few names can fill. By slot and gender: each name, and its weight.
    fixed_lists: dict[str, dict[str, dict[str, float]]] = field(default_factory=dict)
    communities: dict[str, Community] = field(default_factory=dict)
    # Where a surname has a form for each gender: the first rule that fits makes the feminine.
    # They leave a woman's as it is.
    feminine_surnames: Rules = field(default_factory=list)
    unmarried_surnames: Rules = field(default_factory=list)  # where those above are for wives
    feminine_endings: str = ""  # a pattern
    surnames_of: dict[str, str] = field(default_factory=dict)  # one gender, by custom alone
    syllables: Syllables = field(default_factory=Syllables)
    romanising: Romanising = field(default_factory=Romanising)
    ascii: dict[str, str] = field(default_factory=dict)  # where its habit is not to drop an accent
    # For the data build. By kind: its lists, rules that mend their names, and a pattern that
    # those must then match in lower case.
    sources: dict[str, str] = field(default_factory=dict)
    respelling: dict[str, Rules] = field(default_factory=dict)
    spelling: dict[str, str] = field(default_factory=dict)
    fewer: dict[str, str] = field(default_factory=dict)  # why a group has fewer names than most

    @property
    def languages(self) -> list[str]:
        """The codes of those that its locales speak."""
        return list(dict.fromkeys(locale.partition("_")[0] for locale in self.locales))

    @property
    def has_gendered_surnames(self) -> bool:
        return bool(self.feminine_endings or self.surnames_of)

    def feminine(self, surname: str) -> str:
        return by_first_rule(self.feminine_surnames, surname) or surname

    def feminine_forms(self, surname: str) -> list[str]:
        unmarried = by_first_rule(self.unmarried_surnames, surname)
        return [self.feminine(surname), unmarried] if unmarried else [self.feminine(surname)]

    def suits(self, surname: str, gender: str) -> bool:
        if not self.has_gendered_surnames:
            return True
        if gender == "female" and self.feminine(surname) != surname:
            return False
        by_custom = (each for each, own in self.surnames_of.items() if surname in _listed(own))
        return next(by_custom, self.gender_shown_by(surname)) in (None, gender)

    def is_of(self, community: str, kind: str, name: str) -> bool:
        own, every = self.communities[community], self.communities.values()
        is_unlisted = own.has_the_rest and not any(each.lists(kind, name) for each in every)
        return is_unlisted or own.lists(kind, name) or not hasattr(own, kind)

    def in_ascii(self, text: str) -> str:
        """Müller is Mueller in Germany, and Mäkinen is Makinen in Finland."""
        for letter, letters in self.ascii.items():
            text = text.replace(letter, letters).replace(letter.upper(), letters.capitalize())
        return anyascii(text)

    def respelled(self, name: str, kind: str) -> str:
        for pattern, replacement in self.respelling.get(kind, []):
            name = re.sub(pattern, replacement, name)
        return name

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
    parts: dict[str, Any] = {
        "syllables": Syllables(**syllables),
        "romanising": Romanising(**entry.get("romanising", {})),
        "forms": [Form(**each) for each in entry.get("forms", [{}])],
        "patronymic": Patronymic(**entry.get("patronymic", {})),
        "own_script_patronymic": Patronymic(**entry.get("own_script_patronymic", {})),
        "communities": {k: Community(**each) for k, each in entry.get("communities", {}).items()},
    }
    return Culture(**entry | parts)


def cultures() -> dict[str, Culture]:
    return {origin: culture(origin) for origin in _ENTRIES}


def origin_called(word: str) -> str | None:
    """Wales is welsh."""
    return _origins_by_word().get(word)


@cache
def _origins_by_word() -> dict[str, str]:
    every = reversed(cultures().items())  # so that the first to have a word keeps it
    return {x: origin for origin, each in every for x in [origin, *each.words, *each.stands_in_for]}


def origins_near(word: str) -> list[str]:
    """For a people that has no origin here, those whose names are most like its own."""
    table = tomllib.loads(Path(__file__).with_name("nearest_origins.toml").read_text("utf-8"))
    return next((origins.split(", ") for origins in table if word in _listed(table[origins])), [])


def origin_of_locale(locale: str) -> str | None:
    """pt_BR is brazilian, and any other pt portuguese."""
    origins = {code: origin for origin, each in cultures().items() for code in each.locales}
    return origins.get(locale) or origins.get(locale.partition("_")[0])


def count_syllables(name: str, origin: str | None) -> int:
    """Of a normalised name: Jane has one, and Akane three. With no origin it is read as English."""
    if not is_in_latin(name):
        name, origin = anyascii(name).lower(), "japanese" if max(name) > "\u3040" else "russian"
    words = [name] if name.isalpha() else _WORD_BREAK.split(name.replace("'", ""))
    return max(sum(map(culture(origin or "english").syllables.count, words)), 1)


def in_latin_letters(name: str) -> str:
    """A normalised name. Scripts that leave out vowels or show no sounds stay as they are."""
    if is_in_latin(name):
        return name
    every, name = _romanisings(), unicodedata.normalize("NFKC", name)
    marked = [each for each in every if any(letter in name for letter in each.own_letters)]
    marked += [each for each in every if each.script and re.search(f"[{each.script}]", name)]
    word = f"[a-z{''.join(each.script for each in every)}\u0300-\u036f]+"
    return re.sub(word, lambda found: marked[0].apply(found[0]), name) if marked else name


@cache
def _romanisings() -> list[Romanising]:
    every = [each.romanising for each in cultures().values()]
    return [each for each in every if each.script or each.own_letters]


def by_first_rule(rules: Rules, name: str) -> str | None:
    for pattern, replacement in rules:
        if re.search(pattern, name):
            return re.sub(pattern, replacement, name, count=1)
    return None


@cache
def _listed(names: str) -> frozenset[str]:
    return frozenset(" ".join(name.split()) for name in names.split(","))


def _entry(origin: str) -> dict[str, Any]:
    return tomllib.loads(_ENTRIES[origin].read_text("utf-8")) if origin in _ENTRIES else {}
