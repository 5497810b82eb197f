"""The records of names: how often each was seen with each row of labels."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from namignizer.errors import counted
from namignizer.model.labels import HIDDEN, LabelIds, LabelSet


@dataclass(frozen=True)
class Labels:
    """How each name's count divides among rows of label ids. Every name has a row."""

    values: LabelSet
    name_index: np.ndarray  # [rows], ascending
    ids: np.ndarray  # [rows, labels]: the gender's id, the decade's, and then any others
    counts: np.ndarray  # [rows]

    def __repr__(self) -> str:
        return f"<Labels: {counted(len(self.counts), 'row')}; {self.values}>"

    def names_with(self, ids: LabelIds) -> np.ndarray:
        """The indexes of the names that have a row with all of these ids that are not hidden."""
        found = self.name_index[self.rows_with(ids)]
        return found[np.diff(found, prepend=-1) > 0]

    def rows_with(self, ids: LabelIds) -> np.ndarray:
        """A mask of the rows that have all of these ids that are not hidden."""
        matches = np.ones(len(self.ids), bool)
        for column, value_id in enumerate(ids):
            if value_id != HIDDEN:
                matches &= self.ids[:, column] == value_id
        return matches

    def where(self, rows: np.ndarray | slice) -> "Labels":
        """Some of the rows. A name may be left with none."""
        return Labels(self.values, self.name_index[rows], self.ids[rows], self.counts[rows])

    def totals(self, column: int, names: int, counts: np.ndarray | None = None) -> np.ndarray:
        """Each name's count for each value of one label: [names, values]."""
        width = len(self.values.labels[column].values) + 1
        cells = self.name_index.astype(np.intp) * width + self.ids[:, column]
        sums = np.bincount(cells, self.counts if counts is None else counts, names * width)
        return sums.reshape(names, width)[:, 1:].astype(float)

    def styles(self) -> list[LabelIds]:
        """Each combination of styles that occurs."""
        styles = self._style_ids()
        first, _ = distinct_rows(styles.T)
        return [tuple(ids) for ids in styles[first].tolist() if any(ids)]

    def style_sizes(self) -> list[dict[str, Any]]:
        """Each combination of styles that occurs, as its "labels" and its number of "names".

        Its "traits" are the values of the other labels that those names have.
        """
        styles = self._style_ids()
        if not styles.any():
            return []
        first, style_of_row = distinct_rows(styles.T)
        members, _ = distinct_rows([style_of_row, self.name_index])
        sizes = np.bincount(style_of_row[members]).tolist()
        described = [self.values.values_of(tuple(ids)) for ids in styles[first].tolist()]
        traits: list[dict[str, list[str]]] = [{} for _ in described]
        for column, label in enumerate(self.values):
            if label.is_style:
                continue
            for row in distinct_rows([style_of_row, self.ids[:, column]])[0]:
                if (value_id := self.ids[row, column]) != HIDDEN:
                    values = traits[style_of_row[row]].setdefault(label.name, [])
                    values.append(label.values[value_id - 1])
        return [
            {"labels": labels, "names": size, "traits": own}
            for labels, size, own in zip(described, sizes, traits, strict=True)
            if labels
        ]

    def select(self, keep: np.ndarray) -> "Labels":
        """The rows of the names at which the mask `keep` is true."""
        rows, new_index = keep[self.name_index], keep.cumsum() - 1
        return Labels(
            self.values, new_index[self.name_index[rows]], self.ids[rows], self.counts[rows]
        )

    def _style_ids(self) -> np.ndarray:
        """The rows with their traits hidden."""
        return self.ids * np.array([label.is_style for label in self.values])


def distinct_rows(columns: Iterable[np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
    """Where each distinct row first occurs, in sorted order, and each row's place among those."""
    # One number for each row is many times faster to sort than the rows themselves.
    keys = np.zeros(1, np.int64)
    for column in columns:
        if keys.max() > 2**31:  # number them afresh, before they can overflow
            keys = np.unique(keys, return_inverse=True)[1]
        keys = keys * (int(column.max()) + 1) + column
    _, first, place = np.unique(keys, return_index=True, return_inverse=True)
    return first, place
