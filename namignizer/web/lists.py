"""The list that a model was trained on, from its records, as a table that reads back the same."""

import numpy as np

from namignizer.alphabet import capitalise
from namignizer.data_utils import NameData
from namignizer.lexicon.lexicon import Lexicon
from namignizer.model.labels import Values, label_named
from namignizer.readers.columns import LABEL_MARK

_MOST_REPEATED = 2  # up to this mean count, rows are repeated and no counts are written


def list_of(
    lexicon: Lexicon, added: NameData | None = None, added_labels: Values | None = None
) -> list[list[str]]:
    """Return a header and rows. `added_labels` are for the added names that lack their own."""
    entries = lexicon.entries
    names = [lexicon.write(name, None) for name in lexicon.names.at(entries.owners)]
    values = list(map(lexicon.labels.values_of, entries.ids.T.tolist()))
    counts = entries.row_weights.tolist()
    if added:
        own = added.labels
        places = own.name_index.tolist() if own else range(len(added.names))
        names += [
            added.written.get(added.names[at]) or capitalise(added.names[at]) for at in places
        ]
        read = map(own.values.values_of, own.ids.tolist()) if own else [{}] * len(places)
        values += [(added_labels or {}) | each for each in read]
        # Among counted births, a name that is merely listed must not be the rarest of all.
        new = own.counts if own else added.counts
        counts += (new * np.median(counts) if new.mean() <= _MOST_REPEATED else new).tolist()

    labels = list(map(label_named, dict.fromkeys(key for each in values for key in each)))
    header = ["name", *(each.word + LABEL_MARK * each.is_style for each in labels)]
    rows = [
        [name, *(own.get(label.name, "") for label in labels)]
        for name, own in zip(names, values, strict=True)
    ]
    pairs = zip(rows, counts, strict=True)
    if np.mean(counts) <= _MOST_REPEATED and not any(count % 1 for count in counts):
        return [header, *(row for row, count in pairs for _ in range(int(count)))]
    return [[*header, "count"], *([*row, f"{count:.12g}"] for row, count in pairs)]
