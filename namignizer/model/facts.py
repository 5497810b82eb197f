"""What the records say of known names. Where they speak, the network need not guess."""

from collections.abc import Sequence

import numpy as np

from namignizer.model.alphabet import unaccented
from namignizer.model.labels.kind import GIVEN, Kind
from namignizer.model.labels.label import HIDDEN
from namignizer.model.labels.records import Labels
from namignizer.model.saved_model import SavedModel

# A count this low comes from a list without counts, or counts towns. Such a name is well known too.
_MERELY_LISTED, _BEARERS_OF_A_LISTED_NAME = 5, 1_000
_GIVEN_NAME_BONUS = 8  # more Taylors have it as a surname, but it is a given name all the same


def records_of(model: SavedModel, names: Sequence[str], *, pool_accents: bool = True) -> Labels:
    """Their `name_index` is each name's place in `names`. José has the records of Jose too."""
    known, records = model.known_names, model.records
    if records is None:
        nothing = np.zeros(0, np.intp)
        return Labels(model.labels, nothing, nothing.reshape(0, len(model.labels)), nothing)
    places, indexes = [], []
    for place, name in enumerate(names):
        for spelling in dict.fromkeys([name, unaccented(name)] if pool_accents else [name]):
            if spelling in known:
                places.append(place)
                indexes.append(known.index(spelling))
    wanted = np.array(indexes, records.name_index.dtype)
    starts = records.name_index.searchsorted(wanted)
    sizes = records.name_index.searchsorted(wanted, side="right") - starts
    rows = np.repeat(starts + sizes - sizes.cumsum(), sizes) + np.arange(sizes.sum())
    owners = np.repeat(np.array(places, np.intp), sizes)
    return Labels(model.labels, owners, records.ids[rows], records.counts[rows].astype(float))


def of_main_kind(records: Labels) -> Labels:
    """Smith is a surname, although a few babies were called that."""
    column = records.values.column_of_sort(Kind)
    if column is None or not len(records.counts):
        return records
    is_listed = records.counts < _MERELY_LISTED
    bearers = records.counts * np.where(is_listed, _BEARERS_OF_A_LISTED_NAME, 1)
    by_kind = records.totals(column, records.name_index.max() + 1, bearers)  # [names, kinds]
    kinds = records.values.labels[column].values
    by_kind *= [_GIVEN_NAME_BONUS if kind == GIVEN else 1 for kind in kinds]
    main = by_kind.argmax(axis=1)[records.name_index] + 1
    own = records.ids[:, column]
    return records.where((own == main) | (own == HIDDEN))
