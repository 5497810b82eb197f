"""What may be said of a name besides its letters: labels such as people, with values such as elf.

Any column can be a label, and is then a *style*: it changes how a whole name is spelled. A built-in
label is a subclass, listed in `BUILT_IN`. It may be a *trait* instead, which shades names of every
style, as gender does.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar

import numpy as np

from namignizer.alphabet import normalise, to_ascii
from namignizer.cultures import culture, origin_called, origins_near
from namignizer.errors import OptionError, keyword, listed, nearest, quote

_NEAR_VALUE = 0.8  # the share of letters in common: japanes is near japanese, and elf is not welsh
HIDDEN = 0  # the id of a value that is unknown or not given; the others count from 1

FEMALE, MALE, UNISEX = "female", "male", "unisex"
UNISEX_SHARE = 0.2  # of its bearers, at least, for each gender
_GENDER_HEADERS = """gender sex geschlecht sexe genre sexo genero sesso genere geslacht kon kjonn
    kyn sukupuoli plec pohlavi"""
_FEMALE_WORDS = """f w k female females girl girls woman women feminine weiblich madchen frau fille
    filles femme feminin mujer mujeres nina femenino feminino mulher femmina femminile donna vrouw
    meisje kvinna kvinne kvinde flicka jente pige kobieta frauen femmes ninas femmine vrouwen
    meisjes kvinnor kvinner kvinder flickor jenter piger kobiety naiset tytot"""
_MALE_WORDS = """m h male males boy boys man men masculine mannlich junge mann garcon garcons homme
    masculin hombre hombres varon nino masculino homem maschio maschile uomo jongen mand pojke gutt
    dreng mezczyzna manner jungen hommes ninos maschi mannen jongens pojkar gutter drenge mezczyzni
    miehet pojat"""
_GENDER_WORDS = dict.fromkeys(_FEMALE_WORDS.split(), FEMALE) | dict.fromkeys(
    _MALE_WORDS.split(), MALE
)
_FIT_POWER = 3  # so that a name which could be either is rarely kept
_SURE = 0.7  # below this a name is taken as unisex

_YEAR_HEADERS = """year years yr decade yob birthyear jahr jahrgang geburtsjahr annee annais ano
    anyo anno jaar geboortejaar ar aar vuosi rok periode"""
_YEAR_IN_A_CELL = re.compile(r"(?<!\d)(1\d|20),?\d\d(?!\d)")
_YEARS_EITHER_SIDE = 10
LATEST_YEAR = 2025

GIVEN, SURNAME, PLACE = "given", "surname", "place"
PLURALS = {GIVEN: "given names", SURNAME: "surnames", PLACE: "places"}
_KIND_WORDS = {
    GIVEN: "first, first name, firstname, forename, given name, christian name, personal, person",
    SURNAME: "last, last name, lastname, family, family name",
    PLACE: "town, city, village, location, settlement, place name, placename, toponym, cities",
}

COMBINATION = "Combination"  # no label has this name, for theirs are in lower case

LabelIds = tuple[int, ...]  # a value for each label, as the network takes them
Values = dict[str, str]  # as people say them: {"origin": "welsh"}


@dataclass(frozen=True)
class Label:
    name: str
    values: tuple[str, ...] = ()

    is_style: ClassVar[bool] = True
    option: ClassVar[str] = "labels"  # the keyword argument that asks for it
    headers: ClassVar[frozenset[str]] = frozenset()  # words that mark its column unasked
    is_of_a_person: ClassVar[bool] = False  # so that all the parts of a full name share it

    def __str__(self) -> str:
        if len(self.values) <= 12:
            return f"{self.name} ({', '.join(self.values)})"
        return f"{self.name} ({len(self.values):,}: {listed(self.values, 6)})"

    @property
    def word(self) -> str:
        """What people call it: a decade is asked for by its year."""
        return self.name if self.option == Label.option else self.option

    def meaning(self, text: str) -> str | None:
        """The value that some text stands for, if any."""
        return normalise(unicodedata.normalize("NFKC", text)).strip(" .") or None

    def value_of(self, text: str, option: str = "") -> str:
        """What a user asks for with this text. It may cover several values.

        An error names `option`, if that is not the label's own.
        """
        for spelling in self._spellings(text):
            meant = spelling if spelling in self.values else self.value_called(spelling)
            if meant and set(self.covers(meant)) <= set(self.values):
                return meant
        near = self.values_near(text)
        advice = f"this model has {self}"
        if near and len(self.values) > 12:
            advice = f"the nearest are {', '.join(near)}"
        raise OptionError.of(
            "{}: there is no {} {}; {}",
            keyword(option or self.option),
            self.name,
            quote(text),
            advice,
        )

    def covers(self, value: str) -> tuple[str, ...]:
        return (value,)

    def values_near(self, text: str) -> list[str]:
        """What to suggest for a value that this label lacks."""
        return nearest(self.meaning(text) or text, self.values, _NEAR_VALUE)

    def _spellings(self, text: str) -> tuple[str, ...]:
        value = self.meaning(text) or ""
        words = value.replace("-", " ").replace("_", " ")
        return value, words, words.removesuffix("s")

    def value_called(self, word: str) -> str | None:
        """By another word for it."""
        return None

    def looks_right(self, cell: str) -> bool:
        """Whether a cell shows, by itself, that its column is this label's."""
        return False

    def read_column(self, cells: Sequence[str], header: str) -> list[str | None]:
        return [self.meaning(cell) for cell in cells]

    def fits(self, probabilities: np.ndarray, value: str) -> np.ndarray:
        """How readily to keep names drawn for a value: [names, values] -> [names]."""
        return np.ones(len(probabilities))

    def guess(self, probabilities: np.ndarray) -> str | None:
        """The value to ask for, to get names like one that reads as these [values]."""
        return None

    def score_fields(self, probabilities: np.ndarray) -> dict[str, list[Any]]:
        """Any fields of its own in a `Score`, for each of [names, values]."""
        return {}

    def recorded_fields(self, shares: np.ndarray) -> dict[str, list[Any]]:
        """As `score_fields`, where the records give each value's share and there is no guessing."""
        return self.score_fields(shares)


@dataclass(frozen=True)
class Gender(Label):
    name: str = "gender"

    is_style = False
    is_of_a_person = True
    option = "gender"
    headers = frozenset(_GENDER_HEADERS.split())

    def __str__(self) -> str:
        return " and ".join(self.values)

    def meaning(self, text: str) -> str | None:
        return _GENDER_WORDS.get(_code(text))

    def value_of(self, text: str, option: str = "") -> str:
        is_unisex = to_ascii(text[:80]) in (UNISEX, "neutral", "genderneutral")
        return UNISEX if is_unisex and len(self.values) == 2 else super().value_of(text, option)

    def covers(self, value: str) -> tuple[str, ...]:
        return (FEMALE, MALE) if value == UNISEX else (value,)

    def looks_right(self, cell: str) -> bool:
        return _code(cell) in _GENDER_WORDS

    def read_column(self, cells: Sequence[str], header: str) -> list[str | None]:
        """M is male beside F or W, and female (mujer) beside H (hombre)."""
        codes = [_code(cell) for cell in cells]
        used = set(codes)
        meanings: dict[str, str | None] = {**_GENDER_WORDS, "v": FEMALE, "b": MALE}
        meanings["g"] = MALE if "f" in used else FEMALE  # garçon beside fille, or else girl
        may_be_spanish = "sexo" in to_ascii(header) or "genero" in to_ascii(header)
        if not used & {"f", "w", "k"}:
            if "h" in used or (may_be_spanish and "v" in used):
                meanings |= {"m": FEMALE, "v": MALE}
            elif may_be_spanish:
                meanings["m"] = None  # mujer, or the Portuguese masculino
        if "0" not in used:  # ISO 5218. Beside 0, a 1 may as well be female, and 2 for either.
            meanings |= {"1": MALE, "2": FEMALE}
        return [meanings.get(code) for code in codes]

    def fits(self, probabilities: np.ndarray, value: str) -> np.ndarray:
        if value == UNISEX:
            return (probabilities.min(axis=1) >= UNISEX_SHARE).astype(float)
        return probabilities[:, self.values.index(value)] ** _FIT_POWER

    def guess(self, probabilities: np.ndarray) -> str | None:
        return self.values[probabilities.argmax()] if probabilities.max() >= _SURE else None

    def score_fields(self, probabilities: np.ndarray) -> dict[str, list[Any]]:
        return {
            "gender": [self.values[index] for index in probabilities.argmax(axis=1)],
            "gender_confidence": probabilities.max(axis=1).tolist(),
        }


def _code(cell: str) -> str:
    return to_ascii(cell[:80]) or cell.strip().removesuffix(".0")


@dataclass(frozen=True)
class Decade(Label):
    name: str = "decade"

    is_style = False
    option = "year"
    headers = frozenset(_YEAR_HEADERS.split())

    def __str__(self) -> str:
        years = self.first_years
        if len(years) > 2 and years[-1] - years[0] < 10 * len(years):
            return f"the {self.values[0]} to the {self.values[-1]}"
        return "the " + ", ".join(self.values)

    @property
    def first_years(self) -> np.ndarray:
        return np.array([int(value.removesuffix("s")) for value in self.values])

    def meaning(self, text: str) -> str | None:
        digits = re.fullmatch(r"(\d{4})('?s)?", text.strip().lower())
        return _decade_of(digits[1]) if digits else None

    def value_of(self, text: str, option: str = "") -> str:
        """A range is the decades that it touches, as in 1950s-1970s."""
        ends = [self.meaning(end) or "" for end in re.split("[-–]", text, maxsplit=1)]
        if not all(ends) or ends != sorted(ends):
            raise OptionError.of(
                "`year` must look like 1925, 1920s or 1950-1970, not {}", quote(text)
            )
        decades = self.covers("-".join(ends))
        if not decades:
            raise OptionError.of("`year` {} is out of range; this model has {}", text.strip(), self)
        return "-".join(dict.fromkeys([decades[0], decades[-1]]))

    def years_in(self, text: str) -> list[range]:
        """For each decade, those of its years that a year, a decade or a range asks for."""
        ends = [end.strip().lower() for end in re.split("[-–]", text, maxsplit=1)]
        first, last = int(ends[0][:4]), int(ends[-1][:4])
        first, last = min(first, last), max(first, last)
        if ends[-1].endswith("s"):  # Nobody is born in the future, unless it is asked for.
            end_of_decade = last // 10 * 10 + 9
            last = end_of_decade if last > LATEST_YEAR else min(end_of_decade, LATEST_YEAR)
        return [range(max(start, first), min(start + 9, last) + 1) for start in self.first_years]

    def covers(self, value: str) -> tuple[str, ...]:
        ends = value.split("-")
        return tuple(decade for decade in self.values if ends[0] <= decade <= ends[-1])

    def looks_right(self, cell: str) -> bool:
        return is_year(cell)

    def read_column(self, cells: Sequence[str], header: str) -> list[str | None]:
        years = (_YEAR_IN_A_CELL.search(cell[:40]) for cell in cells)
        return [_decade_of(year[0].replace(",", "")) if year else None for year in years]

    def fits(self, probabilities: np.ndarray, value: str) -> np.ndarray:
        years, wanted = self.first_years, Decade(values=self.covers(value)).first_years
        margin = _YEARS_EITHER_SIDE if len(wanted) == 1 else 0
        return probabilities @ ((wanted[0] - margin <= years) & (years <= wanted[-1] + margin))

    def guess(self, probabilities: np.ndarray) -> str | None:
        """The likeliest: Eleanor is of the 1920s or the 2010s, not of their average."""
        return self.values[probabilities.argmax()]

    def score_fields(self, probabilities: np.ndarray) -> dict[str, list[Any]]:
        """The decade nearest the mean, which errs less than the likeliest one."""
        years = self.first_years
        means = probabilities @ years
        return {"year": years[np.abs(means[:, None] - years).argmin(axis=1)].tolist()}

    def recorded_fields(self, shares: np.ndarray) -> dict[str, list[Any]]:
        """The peak. The mean may lie between two peaks, when hardly anyone got the name."""
        return {"year": self.first_years[shares.argmax(axis=1)].tolist()}


def is_year(cell: str) -> bool:
    return bool(re.fullmatch(r"(1[89]|20)\d\d(s|[.,]0+)?", cell.strip()))


def _decade_of(year: str) -> str:
    return f"{int(year) // 10 * 10}s"


@dataclass(frozen=True)
class Kind(Label):
    name: str = "kind"

    option = "kind"

    def value_called(self, word: str) -> str | None:
        return next((kind for kind in _KIND_WORDS if word in _KIND_WORDS[kind].split(", ")), None)


@dataclass(frozen=True)
class Origin(Label):
    name: str = "origin"

    option = "origin"

    def value_called(self, word: str) -> str | None:
        origin = origin_called(word)
        if origin is None or set(self.covers(origin)) <= set(self.values):
            return origin
        return culture(origin).wider

    def covers(self, value: str) -> tuple[str, ...]:
        return (value,) if value in self.values else tuple(culture(value).peoples) or (value,)

    def values_near(self, text: str) -> list[str]:
        """By kinship first, since African is spelled most like American."""
        kin = next(filter(None, map(origins_near, self._spellings(text))), [])
        return [origin for origin in kin if origin in self.values] or super().values_near(text)

    def is_meant_by(self, value: str, text: str) -> bool:
        """Or else it only stands in for a narrower origin."""
        asked = self.value_of(text)
        is_its_word = not {asked, *culture(asked).words}.isdisjoint(self._spellings(text))
        return is_its_word and value in self.covers(asked)


BUILT_IN: tuple[Label, ...] = (Gender(), Decade(), Kind(), Origin())
_ALWAYS_FIRST = BUILT_IN[:2]  # even with no values: `Batch.labels` promises these two columns


def label_named(name: str) -> Label:
    """A built-in label, or else a new one. It has no values yet."""
    name = normalise(name.replace("=", " "))  # so that KEY=VALUE can always be typed
    return next((label for label in BUILT_IN if label.name == name), Label(name))


@dataclass(frozen=True)
class LabelSet:
    labels: tuple[Label, ...] = _ALWAYS_FIRST
    # Elf towns are more than elves plus towns, so common combinations of styles are learned too.
    combinations: tuple[LabelIds, ...] = ()

    @classmethod
    def of(
        cls, values_by_name: Mapping[str, Sequence[str]], combinations: Iterable[LabelIds] = ()
    ) -> "LabelSet":
        named = {label.name: () for label in _ALWAYS_FIRST} | dict(values_by_name)
        labels = (replace(label_named(name), values=tuple(named[name])) for name in named)
        return cls(tuple(labels), tuple(combinations))

    def __iter__(self) -> Iterator[Label]:
        return iter(self.labels)

    def __len__(self) -> int:
        return len(self.labels)

    def __str__(self) -> str:
        return ", ".join(str(label) for label in self if label.values) or "no labels"

    def __getitem__(self, name: str) -> Label:
        return self.labels[self.column_of(name)]

    def has(self, name: str) -> bool:
        """Whether that label is here, with values."""
        return name in self._with_values

    @cached_property
    def _with_values(self) -> set[str]:
        return {label.name for label in self if label.values}

    def column_of(self, name: str) -> int:
        return [label.name for label in self].index(name)

    @property
    def traits(self) -> list[Label]:
        return [label for label in self if label.values and not label.is_style]

    @property
    def genders(self) -> tuple[str, ...]:
        return self.labels[0].values

    @property
    def decades(self) -> tuple[int, ...]:
        return tuple(Decade(values=self.labels[1].values).first_years.tolist())

    @property
    def all_hidden(self) -> LabelIds:
        return (HIDDEN,) * len(self)

    def values_meant(self, asked: Iterable[tuple[str, str]]) -> Values:
        """By keys and values as people type them."""
        values: Values = {}
        for key, text in asked:
            label = self[self.name_meant(key)]
            value = label.value_of(text)
            if values.setdefault(label.name, value) != value:
                both = f"{values[label.name]} and {value}"
                raise OptionError.of(
                    "{}: ask for one {}, not {}", keyword(label.option), label.name, both
                )
        return values

    def ids_of(self, values: Mapping[str, str]) -> LabelIds:
        """A value that covers several has no embedding, and is hidden."""
        return tuple(
            label.values.index(values[label.name]) + 1
            if values.get(label.name) in label.values
            else HIDDEN
            for label in self
        )

    def values_of(self, ids: Sequence[int]) -> Values:
        """By name, for the labels that are not hidden."""
        pairs = zip(self, ids, strict=True)
        return {label.name: label.values[each - 1] for label, each in pairs if each != HIDDEN}

    def styles_in(self, values: Values) -> Values:
        return {name: value for name, value in values.items() if self[name].is_style}

    def traits_in(self, values: Values) -> Values:
        return {name: value for name, value in values.items() if not self[name].is_style}

    def embedding_sizes(self) -> dict[str, int]:
        """The number of rows in each table of embeddings. Row 0 is for `HIDDEN`."""
        sizes = {label.name: len(label.values) + 1 for label in self}
        if self.combinations:
            sizes[COMBINATION] = len(self.combinations) + 1
        return sizes

    def embedding_rows(self, ids: LabelIds) -> dict[str, int]:
        """The row that these ids pick in each table."""
        rows = {label.name: each for label, each in zip(self, ids, strict=True)}
        styles = tuple(rows[label.name] if label.is_style else HIDDEN for label in self)
        if styles in self.combinations:
            rows[COMBINATION] = self.combinations.index(styles) + 1
        return rows

    def name_meant(self, key: str) -> str:
        wanted = label_named(key)
        names = [label.name for label in self if label.values]
        # A label also answers to the words that head its column: sex is gender.
        aliased = [label.name for label in self if label.values and wanted.name in label.headers]
        if wanted.name in names or aliased:
            return wanted.name if wanted.name in names else aliased[0]
        near = nearest(wanted.name, names)
        advice = f" (did you mean {near[0]}?)" if near else ""
        raise OptionError.of(
            "{}: there is no label {}{}; this model has {}",
            keyword(wanted.option),
            quote(key),
            advice,
            self,
        )
