"""Given names by decade, estimated for the decades that no register covers."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from namignizer.lexicon.about import BIRTHS_IN_AN_ESTIMATE
from world_names import compiled
from world_names.spelling import plain_of
from world_names.weighing import Row

# The tenth name has a quarter of the first one's births, as it has in the registers.
_ZIPF_SLOPE = 0.6
# With no register, so many decades' births weigh as much as the group's other rows together. The
# estimates then tell the eras without changing much which names are common.
_DECADES_IN_A_GROUP = 33


def estimated_rows(origin: str, rows: Sequence[Row]) -> Iterator[Row]:
    """Rows with no count, to add to an origin's given names. The decades are of one size."""
    counted: Counter[str] = Counter()
    for row in rows:
        counted[row.decade] += row.weight
    undated = counted.pop("", 0)
    births = max(counted.values(), default=undated / _DECADES_IN_A_GROUP)
    spellings = {plain_of(row.name): row.name for row in sorted(rows, key=lambda row: row.weight)}
    names = {row.name for row in rows}
    for decade, gender, commonest in compiled.decades(origin):
        if decade not in counted:
            shares = np.arange(1, len(commonest) + 1) ** -_ZIPF_SLOPE
            weights = shares / shares.sum() * BIRTHS_IN_AN_ESTIMATE * births / 2
            for name, weight in zip(commonest, weights.tolist(), strict=True):
                spelled = name if name in names else spellings.get(plain_of(name), name)
                yield Row(spelled, gender, decade, weight)
