"""A template such as "{given} of {place}", and the labels for each of its slots.

A template is text and slots, and nothing that could be run. A single name is one slot. The labels
are those asked for, then those of a likeness, then the model's defaults, chosen so that the parts
of a full name are of one person.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from namignizer.alphabet import normalise
from namignizer.cultures import culture
from namignizer.errors import OptionError, listed, nearest, quote
from namignizer.lexicon.lexicon import Lexicon
from namignizer.model.labels import GIVEN, PLACE, SURNAME, Label, LabelSet, Values
from namignizer.model.model_file import SavedModel

MAX_LENGTH, MAX_SLOTS = 200, 8
PLAIN = "{name}"
_SLOT = re.compile(r"\{([^{}]*)\}")
_WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)*")

_PLURALS = {GIVEN: "given names", SURNAME: "surnames", PLACE: "places"}
_SURE = 0.9  # the share of a fixed word's bearers that must agree


@dataclass(frozen=True, eq=False)
class Slot:
    values: Values  # to draw with
    required: Values  # those that a real name must have: the style, and what was asked for


class Part(NamedTuple):
    """A name, or one part of a full name."""

    name: str  # normalised
    slot: Slot
    log_prob: float | None = None  # with no label given, if that came with the drawing


class Source(Protocol):
    def names(self, also: str = "") -> Iterator[Part]:
        """Those that it has not given yet, and that match the pattern `also` too."""

    def examples(self) -> list[str]:
        """Known names of its kind."""

    def why_short(self) -> str:
        """After its names have run out."""


@dataclass(frozen=True)
class Template:
    slots: tuple[Values, ...]  # the value that each asks for, if any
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


def _labels_of_slot(word: str, labels: LabelSet) -> Values:
    if word.strip().lower() == "name":
        return {}
    # Styles first, so that one named M is not taken for a gender.
    for label in sorted(labels, key=lambda label: not label.is_style):
        with suppress(OptionError):
            return {label.name: label.value_of(word)}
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


class SlotChooser:
    def __init__(self, model: SavedModel, lexicon: Lexicon, guessed: Values, invent: bool) -> None:
        """`guessed` is from a name to be like. Unlike what was asked for, it may be dropped."""
        self._model = model
        self._lexicon = lexicon
        self._labels = lexicon.labels
        self._guessed = guessed
        self._invent = invent

    def people(self, template: Template, asked: Values) -> list[list[Slot]]:
        """Each sort of person's slots. Where a surname must agree, each gender is a sort."""
        if template.is_one_name or not self._lexicon.has_records:
            return [[self._slot(asked | own) for own in template.slots]]

        styles_in = self._labels.styles_in
        styles = [styles_in(self._choose(styles_in(asked | own))) for own in template.slots]
        groups = [self._lexicon.entries.where(**style) for style in styles]
        wishes = [asked]
        lacking: list[set[str]] = [set() for _ in styles]  # the traits that each slot cannot take
        for label in self._labels:
            if label.is_style:
                continue
            values = [set(group.values(label.name)) for group in groups]
            # A trait that no slot can take stays, to be refused. But a person has a gender anyway.
            for own, traits in zip(values, lacking, strict=True):
                if not own and (any(values) or label.is_of_a_person):
                    traits.add(label.name)
            if label.is_of_a_person and label.name not in asked:
                implied = self._implied(template, styles, label) or self._guessed.get(label.name)
                shared = (
                    set.intersection(*filter(None, values)) if sum(map(bool, values)) > 1 else ()
                )
                if choices := [implied] if implied else sorted(shared):
                    wishes = [wish | {label.name: each} for wish in wishes for each in choices]
        slots = list(zip(template.slots, lacking, strict=True))
        return [
            [self._slot(_without(wish, *lacks) | own) for own, lacks in slots] for wish in wishes
        ]

    def _slot(self, asked: Values) -> Slot:
        values = self._choose(asked)
        return Slot(values, asked | self._labels.styles_in(values))

    def _choose(self, asked: Values) -> Values:
        """A style is never drawn with a value that none of its names has."""
        guessed = self._labels.styles_in(self._guessed)
        for guess in [guessed, *({name: guessed[name]} for name in guessed), {}]:
            values = self._model.default_labels | guess | asked
            if self._can_give(values):
                break
        else:
            if self._lexicon.has(**values):
                why = self._why_not_invented(values)
                raise OptionError.of("{}. For real ones, add `known_only`", why)
            if self._labels.styles_in(values):
                raise OptionError(self._what_there_is(values))
        for name, value in self._labels.traits_in(self._guessed).items():
            if name not in values and self._lexicon.has(**values, **{name: value}):
                values[name] = value
        return values

    def _can_give(self, values: Values) -> bool:
        return not (self._invent and self._why_not_invented(values)) and self._lexicon.has(**values)

    def _why_not_invented(self, values: Values) -> str | None:
        if not self._model.uses_bundled_lexicon:
            return None
        kind, entry = values["kind"], culture(values["origin"])
        names = f"{values['origin']} {_PLURALS[kind]}"
        if kind in entry.closed:
            return f"{names} are a closed stock, and a new one would read as a mistake"
        if kind in entry.withdrawn:
            return f"invented {names} are too garbled to use"
        return None if self._model.has_learned(values) else f"this model cannot invent {names} yet"

    def _implied(self, template: Template, styles: list[Values], label: Label) -> str | None:
        """By a slot, as in "{female} {surname}", or by the fixed text, as in "{given} Kowalska"."""
        for own in template.slots:
            if label.name in own:
                return own[label.name]
        text = " ".join(template.texts)
        words = [word for own in template.words() for word in own if word not in text]  # not "of"
        if not self._labels.has("kind") or not words:
            return None
        entries = self._lexicon.look_up(words, in_any_spelling=True)
        for style in styles:  # in "{given} James", James is no given name
            entries = entries.without("kind", style.get("kind", ""))
        totals = entries.weights_by(label.name).sum(axis=0)
        return (
            label.values[totals.argmax()] if totals.max(initial=0) > _SURE * totals.sum() else None
        )

    def _what_there_is(self, values: Values) -> str:
        """Leave out one label at a time, and list its values among the names that have the rest."""
        labels = [label for label in self._labels if label.name in values]

        def described(values: Values) -> str:
            return ", ".join(f"{x.name} {values[x.name]}" for x in labels if x.name in values)

        problem = f"this model has too few names with {described(values)}"
        for label in labels:
            rest = _without(values, label.name)
            if not self._lexicon.has(**rest):
                continue
            advice = f"none has a {label.word}: leave that out"
            if origins := self._origins_with(label, values):
                advice += f", or ask for an origin that has: {listed(origins, 20)}"
            if found := self._lexicon.entries.where(**rest).values(label.name):
                advice = f"its {label.name} can be {listed(found, 20)}"
            return f"{problem}. With {described(rest)}, {advice}"
        return f"{problem}. Ask for fewer labels"

    def _origins_with(self, trait: Label, values: Values) -> list[str]:
        if trait.is_style or "origin" not in values:
            return []
        entries = self._lexicon.entries.where(**_without(values, "origin", trait.name))
        return entries.with_any(trait.name).values("origin")


def _without(values: Values, *labels: str) -> Values:
    return {name: value for name, value in values.items() if name not in labels}
