"""The labels to draw with: those asked for, then those of a likeness, then the model's defaults."""

from collections.abc import Iterable

import numpy as np

from namignizer.errors import OptionError, listed
from namignizer.model.labels.label import HIDDEN
from namignizer.model.labels.label_set import LabelIds
from namignizer.model.labels.records import Labels
from namignizer.model.saved_model import SavedModel


def choose_labels(
    model: SavedModel, asked: Iterable[tuple[str, str]], guessed: LabelIds | None = None
) -> LabelIds:
    """A style is never drawn with a value that none of its names has, which would be a guess."""
    labels, records = model.labels, model.records
    ids = _filled(labels.ids_of(asked), labels.ids_of(model.default_labels.items()))
    if records is None or not any(labels.styles_in(ids)):
        return _filled(ids, guessed or labels.all_hidden)

    if not records.rows_with(ids).any():
        raise OptionError(_what_there_is(records, ids))
    for column, value_id in enumerate(guessed or ()):
        with_guess = _changed(ids, column, ids[column] or value_id)
        if records.rows_with(with_guess).any():
            ids = with_guess
    return ids


def _filled(ids: LabelIds, fallbacks: LabelIds) -> LabelIds:
    return tuple(own or fallback for own, fallback in zip(ids, fallbacks, strict=True))


def _changed(ids: LabelIds, column: int, value_id: int) -> LabelIds:
    return (*ids[:column], value_id, *ids[column + 1 :])


def _what_there_is(records: Labels, ids: LabelIds) -> str:
    """Leave out one label at a time, and list its values among the names that have the rest."""

    def described(ids: LabelIds) -> str:
        values = records.values.values_of(ids)
        return ", ".join(f"{name} {value}" for name, value in values.items())

    problem = f"this model has too few names with {described(ids)}"
    for column, label in enumerate(records.values):
        rest = _changed(ids, column, HIDDEN)
        found = np.unique(records.ids[records.rows_with(rest), column]).tolist()
        if ids[column] == HIDDEN or not found:
            continue
        if values := [label.values[each - 1] for each in found if each != HIDDEN]:
            return (
                f"{problem}. With {described(rest)}, its {label.name} can be {listed(values, 20)}"
            )
        return f"{problem}. With {described(rest)}, none has a {label.word}: leave that out"
    return f"{problem}. Ask for fewer labels"
