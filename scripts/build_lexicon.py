"""Build the bundled lexicon from data/world_names.csv.gz. It takes seconds, and no training."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from namignizer.cultures import cultures
from namignizer.data_utils import read_names
from namignizer.lexicon.lexicon import BUNDLED_FILE, Lexicon, entries_of
from namignizer.model.known_names import KnownNames
from namignizer.model.labels import HIDDEN, PLACE

TABLE = Path(__file__).parent.parent / "data" / "world_names.csv.gz"

if __name__ == "__main__":
    data = read_names(TABLE, label_column=["kind", "origin"])
    records, labels = data.records, data.label_set
    entries = entries_of(records)
    # A place's weight is its number of towns, and no count of people.
    is_place = records.rows_with(labels.ids_of([("kind", PLACE)]))
    # With no origin, a withdrawn group cannot be asked for. Its names stay known, for scoring.
    ids = np.array(entries.ids)
    for origin, culture in cultures().items():
        for kind in culture.withdrawn:
            group = records.rows_with(labels.ids_of([("kind", kind), ("origin", origin)]))
            ids[labels.column_of("origin"), group] = HIDDEN
    entries = replace(entries, ids=ids, is_counted=entries.is_counted & ~is_place)
    Lexicon(KnownNames.of(data.names), entries).save(BUNDLED_FILE)
