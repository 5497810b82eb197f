"""The decade in which a name was given, such as 1920s, read from any year in it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from namignizer.errors import OptionError, quote
from namignizer.model.labels.label import Label

_HEADERS = """year years yr decade yob birthyear jahr jahrgang geburtsjahr annee annais ano anyo
    anno jaar geboortejaar ar aar vuosi rok periode"""
_YEAR_IN_A_CELL = re.compile(r"(?<!\d)(1\d|20),?\d\d(?!\d)")
_YEARS_EITHER_SIDE = 10


@dataclass(frozen=True)
class Decade(Label):
    name: str = "decade"

    is_style = False
    option = "year"
    headers = frozenset(_HEADERS.split())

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

    def id_of(self, text: str) -> int:
        if self.meaning(text) is None:
            raise OptionError(f"`year` must look like 1925 or 1920s, not {quote(text)}")
        if self.meaning(text) not in self.values:
            raise OptionError(f"`year` {text.strip()} is out of range; this model has {self}")
        return super().id_of(text)

    def looks_right(self, cell: str) -> bool:
        return is_year(cell)

    def read_column(self, cells: Sequence[str], header: str) -> list[str | None]:
        years = (_YEAR_IN_A_CELL.search(cell[:40]) for cell in cells)
        return [_decade_of(year[0].replace(",", "")) if year else None for year in years]

    def fits(self, probabilities: np.ndarray, value_id: int) -> np.ndarray:
        years = self.first_years
        return probabilities @ (np.abs(years - years[value_id - 1]) <= _YEARS_EITHER_SIDE)

    def guess(self, probabilities: np.ndarray) -> int:
        """The likeliest: Eleanor is of the 1920s or the 2010s, not of their average."""
        return int(probabilities.argmax()) + 1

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
