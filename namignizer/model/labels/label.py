"""A label: a name such as people, and its values, such as dwarf and elf.

Any column can be one, and is then a *style*: it changes how a whole name is spelled. A built-in
label is a subclass, in a file of its own. It may be a *trait* instead, which shades names of every
style, as gender does.
"""

import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from namignizer.errors import OptionError, listed, nearest, quote
from namignizer.model.alphabet import normalise

HIDDEN = 0  # the id of a value that is unknown or not given; the others count from 1


@dataclass(frozen=True)
class Label:
    name: str
    values: tuple[str, ...] = ()

    is_style: ClassVar[bool] = True
    option: ClassVar[str] = "labels"  # the keyword argument that asks for it
    headers: ClassVar[frozenset[str]] = frozenset()  # words that mark its column unasked
    is_of_a_person: ClassVar[bool] = False  # so that all the parts of a full name share it
    synonyms: ClassVar[Mapping[str, str]] = {}  # other words that ask for a value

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

    def id_of(self, text: str) -> int:
        value = self.meaning(text)
        words = (value or "").replace("-", " ").replace("_", " ")
        for spelling in (value, words, words.removesuffix("s")):
            for meant in (spelling, self.synonyms.get(spelling or "")):
                if meant in self.values:
                    return self.values.index(meant) + 1
        near = nearest(value or text, self.values)
        if near and len(self.values) > 12:
            advice = f"the nearest are {', '.join(near)}"
        else:
            advice = f"this model has {self}"
        raise OptionError(f"`{self.option}`: there is no {self.name} {quote(text)}; {advice}")

    def looks_right(self, cell: str) -> bool:
        """Whether a cell shows, by itself, that its column is this label's."""
        return False

    def read_column(self, cells: Sequence[str], header: str) -> list[str | None]:
        return [self.meaning(cell) for cell in cells]

    def fits(self, probabilities: np.ndarray, value_id: int) -> np.ndarray:
        """How readily to keep names drawn for a value: [names, values] -> [names]."""
        return np.ones(len(probabilities))

    def bears_out(self, totals: np.ndarray, value_id: int) -> np.ndarray:
        """Whether known names are truly of a value, by their counts: [names, values] -> [names]."""
        return totals[:, value_id - 1] > 0

    def guess(self, probabilities: np.ndarray) -> int:
        """The id to ask for, to get names like one that reads as these [values]."""
        return HIDDEN

    def score_fields(self, probabilities: np.ndarray) -> dict[str, list[Any]]:
        """Any fields of its own in a `Score`, for each of [names, values]."""
        return {}

    def recorded_fields(self, shares: np.ndarray) -> dict[str, list[Any]]:
        """As `score_fields`, where the records give each value's share and there is no guessing."""
        return self.score_fields(shares)


def synonyms_in(table: str) -> dict[str, str]:
    """From lines of the form "value: a word, another word"."""
    lines = (line.split(": ") for line in table.strip().splitlines())
    return {word: value for value, words in lines for word in words.split(", ")}
