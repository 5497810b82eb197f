"""The labels to draw with: those asked for, then those of a likeness, then the model's defaults."""

import numpy as np

from namignizer.errors import OptionError, listed
from namignizer.model.labels.label import HIDDEN
from namignizer.model.labels.label_set import LabelIds, changed, filled
from namignizer.model.labels.records import Labels
from namignizer.model.saved_model import SavedModel


def choose_labels(model: SavedModel, asked: LabelIds, guessed: LabelIds) -> LabelIds:
    """A style is never drawn with a value that none of its names has. A guess may be dropped."""
    labels, records = model.labels, model.records
    if records is None:
        return filled(filled(asked, guessed), model.default_ids)

    for guess in _fewer_and_fewer(labels.styles_in(guessed)):
        ids = filled(filled(asked, guess), model.default_ids)
        if records.rows_with(ids).any():
            break
    else:
        if any(labels.styles_in(ids)):
            raise OptionError(_what_there_is(records, ids))
    for column, value_id in enumerate(labels.traits_in(guessed)):
        with_guess = changed(ids, column, ids[column] or value_id)
        if with_guess != ids and records.rows_with(with_guess).any():
            ids = with_guess
    return ids


def _fewer_and_fewer(guessed: LabelIds) -> list[LabelIds]:
    """All of the guesses, then each alone, then none."""
    nothing = (HIDDEN,) * len(guessed)
    alone = [changed(nothing, column, each) for column, each in enumerate(guessed) if each]
    return list(dict.fromkeys([guessed, *alone, nothing]))


def _what_there_is(records: Labels, ids: LabelIds) -> str:
    """Leave out one label at a time, and list its values among the names that have the rest."""

    def described(ids: LabelIds) -> str:
        values = records.values.values_of(ids)
        return ", ".join(f"{name} {value}" for name, value in values.items())

    problem = f"this model has too few names with {described(ids)}"
    for column, label in enumerate(records.values):
        rest = changed(ids, column, HIDDEN)
        found = np.unique(records.ids[records.rows_with(rest), column]).tolist()
        if ids[column] == HIDDEN or not found:
            continue
        if values := [label.values[each - 1] for each in found if each != HIDDEN]:
            return (
                f"{problem}. With {described(rest)}, its {label.name} can be {listed(values, 20)}"
            )
        return f"{problem}. With {described(rest)}, none has a {label.word}: leave that out"
    return f"{problem}. Ask for fewer labels"
