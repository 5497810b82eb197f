"""What the records say of known names. Where they speak, the network need not guess."""

from collections.abc import Sequence

import numpy as np

from namignizer.alphabet import unaccented
from namignizer.model.labels import GIVEN, HIDDEN, PLACE, Kind
from namignizer.model.model_file import SavedModel
from namignizer.model.records import Labels

# A count this low comes from a list without counts, or counts towns. Such a name is well known too.
_MERELY_LISTED, _BEARERS_OF_A_LISTED_NAME = 5, 1_000
_GIVEN_NAME_BONUS = 8  # more Taylors have it as a surname, but it is a given name all the same


def records_of(model: SavedModel, names: Sequence[str], *, pool_accents: bool = True) -> Labels:
    """Their `name_index` is each name's place in `names`. José has the records of Jose too."""
    known, records = model.known_names, model.records
    if records is None:
        nothing = np.zeros(0, np.intp)
        return Labels(model.labels, nothing, nothing.reshape(0, len(model.labels)), nothing)
    places, spellings = [], []
    for place, name in enumerate(names):
        for spelling in dict.fromkeys([name, unaccented(name)] if pool_accents else [name]):
            places.append(place)
            spellings.append(spelling)
    wanted = known.indexes(spellings).astype(records.name_index.dtype)  # -1 has no rows
    starts = records.name_index.searchsorted(wanted)
    sizes = records.name_index.searchsorted(wanted, side="right") - starts
    rows = np.repeat(starts + sizes - sizes.cumsum(), sizes) + np.arange(sizes.sum())
    owners = np.repeat(np.array(places, np.intp), sizes)
    return Labels(model.labels, owners, records.ids[rows], records.counts[rows].astype(float))


def bearers_of(model: SavedModel, names: Sequence[str]) -> np.ndarray:
    """About how many people have each name. Nobody has the name of a place."""
    records = records_of(model, names, pool_accents=False)
    column = model.labels.column_of_sort(Kind)
    if column is None:
        return np.bincount(records.name_index, records.counts, len(names))
    is_place = np.array([False, *(kind == PLACE for kind in model.labels.labels[column].values)])
    people = records.where(~is_place[records.ids[:, column]])
    return np.bincount(people.name_index, _bearers(people), len(names))


def is_given_name(model: SavedModel, name: str) -> bool:
    """In a model without kinds, every known name counts as one."""
    column = model.labels.column_of_sort(Kind)
    if column is None:
        return name in model.known_names
    kinds = (None, *model.labels.labels[column].values)
    return any(
        kinds[each] == GIVEN for each in of_main_kind(records_of(model, [name])).ids[:, column]
    )


def _bearers(records: Labels) -> np.ndarray:
    return records.counts * np.where(records.counts < _MERELY_LISTED, _BEARERS_OF_A_LISTED_NAME, 1)


def of_main_kind(records: Labels) -> Labels:
    """Smith is a surname, although a few babies were called that."""
    column = records.values.column_of_sort(Kind)
    if column is None or not len(records.counts):
        return records
    names = records.name_index.max() + 1
    by_kind = records.totals(column, names, _bearers(records))  # [names, kinds]
    kinds = records.values.labels[column].values
    by_kind *= [_GIVEN_NAME_BONUS if kind == GIVEN else 1 for kind in kinds]
    main = by_kind.argmax(axis=1)[records.name_index] + 1
    own = records.ids[:, column]
    return records.where((own == main) | (own == HIDDEN))
