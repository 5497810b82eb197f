"""The labels for each slot of a template, so that the parts of a full name are of one person."""

from typing import NamedTuple

import numpy as np

from namignizer.generating.full_names.template import Template
from namignizer.generating.label_choice import choose_labels
from namignizer.model.facts import records_of
from namignizer.model.labels.kind import Kind
from namignizer.model.labels.label import HIDDEN
from namignizer.model.labels.label_set import LabelIds, changed, filled
from namignizer.model.saved_model import SavedModel

_SURE = 0.9  # the share of a fixed word's bearers that must agree


class Slot(NamedTuple):
    ids: LabelIds  # to draw with
    counted: LabelIds  # those that a known name's count is of: the style, and what was asked for


def people_for(
    model: SavedModel, template: Template, asked: LabelIds, guessed: LabelIds
) -> list[list[Slot]]:
    """Each sort of person's slots. Where a surname must agree with it, each gender is a sort."""
    if template.is_one_name or model.records is None:
        return [[_slot(model, filled(own, asked), guessed) for own in template.slots]]

    labels = model.labels
    styles = [
        labels.styles_in(choose_labels(model, labels.styles_in(filled(own, asked)), guessed))
        for own in template.slots
    ]
    wishes = [asked]
    takers = {}  # for each trait, whether each slot's style has it
    for column, label in enumerate(labels):
        if label.is_style:
            continue
        values = [_values_in(model, style, column) for style in styles]
        # A trait that no slot can take stays, to be refused. But a person has a gender regardless.
        if any(values) or label.is_of_a_person:
            takers[column] = [bool(own) for own in values]
        if label.is_of_a_person and asked[column] == HIDDEN:
            implied = _implied(model, template, styles, column) or guessed[column]
            shared = set.intersection(*filter(None, values)) if sum(map(bool, values)) > 1 else ()
            choices = [implied] if implied or not shared else sorted(shared)
            wishes = [changed(wish, column, each) for wish in wishes for each in choices]

    def for_slot(place: int, wish: LabelIds) -> Slot:
        for column, takes in takers.items():
            wish = wish if takes[place] else changed(wish, column, HIDDEN)
        return _slot(model, filled(template.slots[place], wish), guessed)

    return [[for_slot(place, wish) for place in range(len(styles))] for wish in wishes]


def _slot(model: SavedModel, asked: LabelIds, guessed: LabelIds) -> Slot:
    ids = choose_labels(model, asked, guessed)
    return Slot(ids, filled(asked, model.labels.styles_in(ids)))


def _values_in(model: SavedModel, style: LabelIds, column: int) -> set[int]:
    assert model.records is not None
    found = np.bincount(model.records.ids[model.records.rows_with(style), column])
    return set(np.flatnonzero(found).tolist()) - {HIDDEN}


def _implied(model: SavedModel, template: Template, styles: list[LabelIds], column: int) -> int:
    """By a slot, as in "{female} {surname}", or by the fixed text, as in "{given} Kowalska"."""
    for own in template.slots:
        if own[column] != HIDDEN:
            return own[column]
    kind = model.labels.column_of_sort(Kind)
    text = " ".join(template.texts)
    words = [word for own in template.words() for word in own if word not in text]  # not "of"
    if kind is None or not words:
        return HIDDEN
    # In "{given} James", James is no given name.
    records = records_of(model, words)
    records = records.where(~np.isin(records.ids[:, kind], [style[kind] for style in styles]))
    totals = records.totals(column, len(words)).sum(axis=0)
    return int(totals.argmax()) + 1 if totals.max(initial=0) > _SURE * totals.sum() else HIDDEN
