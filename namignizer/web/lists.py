"""The list that a model was trained on, from its records, as a table that reads back the same."""

from namignizer.lexicon.lexicon import Lexicon
from namignizer.model.labels import HIDDEN

_MOST_REPEATED = 2  # up to this mean count, rows are repeated and no counts are written


def list_of(lexicon: Lexicon) -> list[list[str]]:
    """Return a header and rows. A plain list gets no counts, so that it is easy to add to."""
    entries = lexicon.entries
    names = lexicon.names.at(entries.owners)
    columns = {"name": [lexicon.write(name, None) for name in names]}
    for label, ids in zip(lexicon.labels, entries.ids.tolist(), strict=True):
        if any(ids):
            columns[label.word] = ["" if at == HIDDEN else label.values[at - 1] for at in ids]
    rows, counts = list(map(list, zip(*columns.values(), strict=True))), entries.row_weights
    pairs = zip(rows, counts.tolist(), strict=True)
    if counts.mean() <= _MOST_REPEATED and not (counts % 1).any():
        return [list(columns), *(row for row, count in pairs for _ in range(int(count)))]
    return [[*columns, "count"], *([*row, f"{count:.12g}"] for row, count in pairs)]
