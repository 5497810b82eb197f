"""A template such as "{given} of {place}", and the labels for each of its slots.

A template is text and slots, and nothing that could be run. A single name is one slot. The labels
are those asked for, then those of a likeness, then the model's defaults, chosen so that the parts
of a full name are of one person.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np

from namignizer.alphabet import normalise
from namignizer.errors import OptionError, listed, nearest, quote
from namignizer.generating.automaton import Glob
from namignizer.model.facts import records_of
from namignizer.model.labels import HIDDEN, Kind, LabelIds, LabelSet, changed, filled
from namignizer.model.model_file import SavedModel
from namignizer.model.records import Labels

MAX_LENGTH, MAX_SLOTS = 200, 8
PLAIN = "{name}"
_SLOT = re.compile(r"\{([^{}]*)\}")
_WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)*")

_SURE = 0.9  # the share of a fixed word's bearers that must agree


class Part(NamedTuple):
    """A name, or one part of a full name."""

    name: str  # normalised
    ids: LabelIds  # the labels that it was chosen for
    log_prob: float | None = None  # with no label given, if that came with the drawing


class Source(Protocol):
    def more(self, count: int, also: Sequence[Glob] = ()) -> list[Part]:
        """Up to `count` that it has not given yet, and that match `also` too."""

    def examples(self) -> list[str]:
        """Known names of its kind."""

    def why_short(self) -> str:
        """After it gave fewer than were asked for."""


@dataclass(frozen=True)
class Template:
    slots: tuple[LabelIds, ...]  # the value that each asks for, if any
    texts: tuple[str, ...]  # before, between and after the slots

    @classmethod
    def parse(cls, template: str, labels: LabelSet) -> "Template":
        if len(template) > MAX_LENGTH or not template.isprintable():
            raise OptionError.of("`template` takes one line of up to {} characters", MAX_LENGTH)
        pieces = _SLOT.split(template)
        texts, words = pieces[::2], pieces[1::2]
        if any(brace in text for text in texts for brace in "{}"):
            raise _refusal("has a brace without its partner", labels)
        if not words:
            raise _refusal("has no slot", labels)
        if len(words) > MAX_SLOTS:
            raise OptionError.of("`template` takes up to {} slots, not {}", MAX_SLOTS, len(words))
        return cls(tuple(_labels_of_slot(word, labels) for word in words), tuple(texts))

    @property
    def is_one_name(self) -> bool:
        return self.texts == ("", "")

    def words(self) -> list[list[str]]:
        """For each of the texts, its words, normalised."""
        return [_WORD.findall(normalise(text)) for text in self.texts]

    def fill(self, parts: Sequence[str]) -> str:
        filled = self.texts[0]
        for part, text in zip(parts, self.texts[1:], strict=True):
            filled += part + text
        return filled


def _labels_of_slot(word: str, labels: LabelSet) -> LabelIds:
    if word.strip().lower() == "name":
        return labels.all_hidden
    # Styles first, so that one named M is not taken for a gender.
    for column, label in sorted(enumerate(labels), key=lambda pair: not pair[1].is_style):
        with suppress(OptionError):
            return changed(labels.all_hidden, column, label.id_of(word))
    near = nearest(word.lower(), [value for label in labels for value in label.values])
    advice = f" (did you mean {{{near[0]}}}?)" if near else ""
    raise _refusal(f"has the unknown slot {quote('{' + word + '}')}{advice}", labels)


def _refusal(problem: str, labels: LabelSet) -> OptionError:
    by_label = [
        listed([f"{{{value}}}" for value in label.values], 12 if len(label.values) <= 12 else 2)
        for label in sorted(labels, key=lambda label: not label.is_style)
        if label.values
    ]
    return OptionError.of("`template` {}; the slots are {}", problem, "; ".join([PLAIN, *by_label]))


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
