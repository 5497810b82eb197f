"""What a lexicon holds on some names: a row for each name and each set of labels that it has.

Questions are asked in words, as in `entries.where(origin="welsh").weights()`. An array that answers
one has a place for each of the names, in order, even for those that are left with no row.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from namignizer.model.labels import GIVEN, HIDDEN, PLACE, UNISEX, UNISEX_SHARE, LabelSet, Values
from namignizer.model.records import distinct_rows

# To choose a name's main kind, a town or a mere mention must be set against counts of people.
_WORTH_OF_AN_UNCOUNTED_ROW = 1_000
_GIVEN_NAME_BONUS = 8  # more Taylors have it as a surname, but it is a given name all the same
_MANY_ROWS = 100_000


@dataclass(frozen=True)
class Entries:
    labels: LabelSet
    size: int  # the number of names
    owners: np.ndarray  # [rows], ascending: the place of the row's name
    ids: np.ndarray  # [labels, rows]
    row_weights: np.ndarray  # [rows]: how often it comes, as a count or as an estimate
    row_counts: np.ndarray  # [rows]: the people counted, or 0 where nobody has counted them

    def where(self, /, **values: str) -> "Entries":
        own, others = self._narrowed_by_style(values)
        return own.rows(own._matches(others)) if others else own

    def has(self, /, **values: str) -> bool:
        own, others = self._narrowed_by_style(values)
        return bool(own._matches(others).any())

    def without(self, label: str, *values: str) -> "Entries":
        return self.rows(~np.any([self._matches({label: value}) for value in values], axis=0))

    def with_any(self, label: str) -> "Entries":
        return self.rows(self._column(label) != HIDDEN)

    def ignoring(self, label: str) -> "Entries":
        return replace(
            self, ids=self.ids * np.array([[each.name != label] for each in self.labels])
        )

    def only(self, names: np.ndarray) -> "Entries":
        """Of just the names at which this mask is true."""
        own = self.rows(names[self.owners])
        return own.renumbered((names.cumsum() - 1)[own.owners], int(names.sum()))

    def rows(self, which: np.ndarray | slice) -> "Entries":
        if isinstance(which, np.ndarray) and which.dtype == bool:
            which = np.flatnonzero(which)  # so that the mask is read only once
        columns = self.owners[which], self.ids[:, which], self.row_weights[which]
        return Entries(self.labels, self.size, *columns, self.row_counts[which])

    def renumbered(self, owners: np.ndarray, size: int) -> "Entries":
        return replace(self, size=size, owners=owners)

    def joined(self, other: "Entries") -> "Entries":
        """With more rows on the same names."""
        columns = ("owners", "ids", "row_weights", "row_counts")
        both = [np.hstack([getattr(self, each), getattr(other, each)]) for each in columns]
        return Entries(self.labels, self.size, *both).rows(np.argsort(both[0], kind="stable"))

    def places(self) -> np.ndarray:
        """Those of the names that have a row."""
        return self.owners[np.diff(self.owners, prepend=-1) > 0]

    def weights(self) -> np.ndarray:
        return np.bincount(self.owners, self.row_weights, self.size).astype(float)

    def total_weight(self) -> float:
        return float(self.row_weights.sum(dtype=float))

    def counts(self) -> np.ndarray:
        """NaN for a name that nobody has counted."""
        counts = np.bincount(self.owners, self.row_counts, self.size)
        return np.where(counts > 0, counts, np.nan)

    def of_people(self) -> "Entries":
        """Nobody bears the name of a place."""
        return self.without("kind", PLACE)

    def uncounted(self) -> "Entries":
        return self.rows(self.row_counts == 0)

    def without_estimated_decades(self) -> "Entries":
        """Those rows tell a name's era, and say nothing of how many bear it."""
        return self.rows((self.row_counts > 0) | (self._column("decade") == HIDDEN))

    def weights_by(self, label: str) -> np.ndarray:
        """[names, values]."""
        return self._sums_by(label, self.row_weights)

    def totals_by(self, label: str) -> dict[str, float]:
        """Of all the names together, for the values that occur."""
        totals = np.bincount(self._column(label), self.row_weights)[1:].tolist()
        return {
            value: total
            for value, total in zip(self.labels[label].values, totals, strict=False)
            if total
        }

    def values(self, label: str) -> list[str]:
        """Those that any row has."""
        return list(self.totals_by(label))

    def first_values(self, label: str) -> list[str | None]:
        """For each name that has rows, the value in its first."""
        values = (None, *self.labels[label].values)
        return [
            values[each] for each in self._column(label)[self.owners.searchsorted(self.places())]
        ]

    def places_among(self, label: str, values: Sequence[str], if_hidden: int) -> np.ndarray:
        """For each row, the place of its value among these, or -1."""
        if not self.labels.has(label):
            return np.full(len(self.owners), if_hidden)
        places = [values.index(x) if x in values else -1 for x in self.labels[label].values]
        return np.array([if_hidden, *places])[self._column(label)]

    def of_main_value(self, label: str) -> "Entries":
        """For each name, its rows with the value of this label that weighs the most."""
        main = self.weights_by(label).argmax(axis=1)[self.owners] + 1
        own = self._column(label)
        return self.rows((own == main) | (own == HIDDEN))

    def of_main_kind(self) -> "Entries":
        """Smith is a surname, although a few babies were called that."""
        if not self.labels.has("kind"):
            return self
        least = np.where(self.row_counts > 0, 0, _WORTH_OF_AN_UNCOUNTED_ROW)
        worth = np.maximum(self.row_weights, least)
        by_kind = self._sums_by("kind", worth)  # [names, kinds]
        by_kind *= [
            _GIVEN_NAME_BONUS if kind == GIVEN else 1 for kind in self.labels["kind"].values
        ]
        main, own = by_kind.argmax(axis=1)[self.owners] + 1, self._column("kind")
        return self.rows((own == main) | (own == HIDDEN))

    def styles(self) -> list[Values]:
        """Each combination of styles that occurs."""
        return list(filter(None, self._styles()[0]))

    def style_sizes(self) -> list[dict[str, Any]]:
        """For each style: its "labels", its number of "names", and the "traits" that they have."""
        described, style_of_row = self._styles()
        if not any(described):
            return []
        members, _ = distinct_rows([style_of_row, self.owners])
        sizes = np.bincount(style_of_row[members]).tolist()
        traits: list[dict[str, list[str]]] = [{} for _ in described]
        for label, column in zip(self.labels, self.ids, strict=True):
            for row in [] if label.is_style else distinct_rows([style_of_row, column])[0]:
                if column[row] != HIDDEN:
                    values = traits[style_of_row[row]].setdefault(label.name, [])
                    values.append(label.values[column[row] - 1])
        return [
            {"labels": labels, "names": size, "traits": own}
            for labels, size, own in zip(described, sizes, traits, strict=True)
            if labels
        ]

    def _narrowed_by_style(self, values: Values) -> tuple["Entries", Values]:
        """And the values that are still to be matched. A whole lexicon is read once for a style."""
        style: Values = {key: values[key] for key in ("kind", "origin") if key in values}
        if len(self.owners) < _MANY_ROWS or not style:
            return self, values
        if (key := tuple(style.items())) not in self._by_style:
            self._by_style[key] = self.rows(self._matches(style))
        return self._by_style[key], {key: values[key] for key in values if key not in style}

    @cached_property
    def _by_style(self) -> dict[tuple[tuple[str, str], ...], "Entries"]:
        return {}

    def _styles(self) -> tuple[list[Values], np.ndarray]:
        """And each row's place among them."""
        if not len(self.owners):
            return [], self.owners
        styles = self.ids * np.array([[label.is_style] for label in self.labels])
        first, style_of_row = distinct_rows(styles)
        return [self.labels.values_of(ids) for ids in styles[:, first].T.tolist()], style_of_row

    def _matches(self, values: Values) -> np.ndarray:
        matches = np.ones(len(self.owners), bool)
        for label, value in values.items():
            matches &= self._matches_one(label, value)
        if values.get("gender") == UNISEX:
            totals = self.rows(matches).weights_by("gender")
            is_unisex = totals.min(axis=1) >= UNISEX_SHARE * totals.sum(axis=1)
            matches &= is_unisex[self.owners]
        return matches

    def _matches_one(self, label: str, value: str) -> np.ndarray:
        matches = np.zeros(len(self.owners), bool)
        if self.labels.has(label):
            known = self.labels[label].values
            for each in set(self.labels[label].covers(value)).intersection(known):
                matches |= self._column(label) == known.index(each) + 1
        return matches

    def _column(self, label: str) -> np.ndarray:
        return self.ids[self.labels.column_of(label)]

    def _sums_by(self, label: str, amounts: np.ndarray) -> np.ndarray:
        width = len(self.labels[label].values) + 1
        cells = self.owners.astype(np.intp) * width + self._column(label)
        sums = np.bincount(cells, amounts, self.size * width)
        return sums.reshape(self.size, width)[:, 1:].astype(float)


def as_count(number: float) -> float | None:
    """One of `counts`, as a result shows it."""
    if np.isnan(number):
        return None
    return int(number) if number % 1 == 0 else float(number)
