"""The records of training names: how often each was seen with each row of labels."""

from collections.abc import Iterable
from dataclasses import dataclass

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

    def rows_with(self, ids: LabelIds) -> np.ndarray:
        """A mask of the rows that have all of these ids that are not hidden."""
        matches = np.ones(len(self.ids), bool)
        for column, value_id in enumerate(ids):
            if value_id != HIDDEN:
                matches &= self.ids[:, column] == value_id
        return matches

    def select(self, keep: np.ndarray) -> "Labels":
        """The rows of the names at which the mask `keep` is true."""
        rows, new_index = keep[self.name_index], keep.cumsum() - 1
        return Labels(
            self.values, new_index[self.name_index[rows]], self.ids[rows], self.counts[rows]
        )


def compact(numbers: np.ndarray) -> np.ndarray:
    """Whole numbers in the smallest type that holds them."""
    if numbers.max() < 2**32 and (numbers % 1 == 0).all():
        return numbers.astype(np.min_scalar_type(int(numbers.max())))
    return numbers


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
