"""Generated names, and what is known of each.

Most callers want the names alone, and a probability takes a pass through the network. So a field
is worked out when it is first read, for all the names together.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, fields
from functools import cache, cached_property, partial
from typing import TYPE_CHECKING, Any

import numpy as np

from namignizer.alphabet import capitalise, normalise
from namignizer.cultures import count_syllables
from namignizer.generating.people import Person
from namignizer.generating.slots import Part, Slot
from namignizer.lexicon.entries import as_count
from namignizer.lexicon.lexicon import Lexicon
from namignizer.model.labels import GIVEN, SURNAME
from namignizer.model.model_file import SavedModel
from namignizer.model.network import ForwardPass, Network, forward_in_any_order
from namignizer.model.typed_names import read_typed


class _Row:
    """One row of a `Table`, from which it reads any field that it does not hold."""

    __slots__ = ("_at", "_table")
    _at: int
    _table: "Table"

    if not TYPE_CHECKING:  # or a type checker would pass any misspelled field

        def __getattr__(self, name: str) -> Any:
            if name not in NAME_FIELDS:
                raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")
            return getattr(self._table, name)[self._at]


@dataclass(frozen=True, slots=True)
class GeneratedName(_Row):
    """A name, and what is known of it. The guide's "Output fields" gives the meaning of each."""

    name: str
    log_prob: float
    known: bool
    syllables: int | None = None
    count: float | None = None
    gender: str | None = None
    origin: str | None = None
    parts: dict[str, str] | None = field(default=None, hash=False)

    def __str__(self) -> str:
        return self.name


NAME_FIELDS = [each.name for each in fields(GeneratedName)]


class Names(list[GeneratedName]):
    """A list, whose `notes` say what was inferred, or where it is not quite what was asked for."""

    notes: tuple[str, ...] = ()


def syllable_counter(model: SavedModel, slot: Slot) -> Callable[[str], int]:
    """A list with no origin is said as the style that its training started from."""
    origin = (model.starting_style | slot.values).get("origin")
    return cache(partial(count_syllables, origin=origin))


def written(part: Part, is_known: bool, lexicon: Lexicon) -> str:
    """With its capitals."""
    slot = part.slot
    if slot.is_by_custom:
        return capitalise(part.name)
    text = lexicon.write(part.name, slot.values.get("origin"), is_known)
    if is_known or not slot.culture.respelling:
        return text
    mended = slot.culture.respelled(text, slot.values.get("kind", ""))  # Ó hAodha
    return mended if normalise(mended) == part.name else text


class Table:
    """A column for each field of `GeneratedName`."""

    def __init__(
        self,
        people: Sequence[Person],
        model: SavedModel,
        lexicon: Lexicon,
        unlabelled: Network,
        notes: Sequence[str],
        shortfall: str | None,
    ) -> None:
        self._people = people
        self._model = model
        self._lexicon = lexicon
        self._unlabelled = unlabelled
        self.notes = tuple(notes)
        self.shortfall = shortfall  # why there are fewer than were asked for

    def rows(self) -> Names:
        names = Names(object.__new__(GeneratedName) for _ in self._people)
        for at, name in enumerate(names):
            object.__setattr__(name, "_table", self)
            object.__setattr__(name, "_at", at)
        names.notes = self.notes
        return names

    @cached_property
    def name(self) -> list[str]:
        pairs = zip(self._people, self._texts, strict=True)
        return [sort.template.pattern.format(*texts) for (sort, _), texts in pairs]

    @cached_property
    def log_prob(self) -> list[float]:
        """As a score has it, which is with no label given."""
        known = {part.name: part.log_prob for part in self._parts if part.log_prob is not None}
        names = list({part.name for part in self._parts} - known.keys())
        for places, result in self._read(self._unlabelled, names):
            known.update(zip([names[at] for at in places], result.log_probs.tolist(), strict=True))
        return [sum([known[part.name] for part in parts]) for _, parts in self._people]

    @cached_property
    def known(self) -> list[bool]:
        return [self._known.issuperset(parts) for _, parts in self._people]

    @cached_property
    def syllables(self) -> list[int]:
        counters = {slot: syllable_counter(self._model, slot) for slot in _by_slot(self._parts)}
        return [counters[part.slot](part.name) for part in self._leads]

    @cached_property
    def count(self) -> list[float | None]:
        """With the labels that each was chosen for, or if it has no such row, in all."""
        alone = {parts[0] for _, parts in self._people if len(parts) == 1} & self._known
        counts: dict[Part, float | None] = {}
        for slot, own in _by_slot([part for part in alone if not part.slot.is_by_custom]).items():
            entries = self._lexicon.look_up([part.name for part in own])
            fitting = entries.where(**(slot.required if slot.is_real else slot.values))
            totals = np.where(fitting.weights() > 0, fitting.counts(), entries.counts())
            counts.update(zip(own, map(as_count, totals.tolist()), strict=True))
        return [counts.get(parts[0]) if len(parts) == 1 else None for _, parts in self._people]

    @cached_property
    def gender(self) -> list[str | None]:
        """The one that it was drawn for, or else the one that it has."""
        genders: dict[Part, str | None] = {}
        for slot, own in _by_slot({p for p in self._leads if not p.slot.gender}).items():
            genders.update(zip(own, self._genders(slot, [p.name for p in own]), strict=True))
        return [part.slot.gender or genders[part] for part in self._leads]

    @cached_property
    def origin(self) -> list[str | None]:
        return [part.slot.values.get("origin") for part in self._leads]

    @cached_property
    def parts(self) -> list[dict[str, str] | None]:
        return [
            dict(zip(sort.template.keys, texts, strict=True)) if sort.is_whole else None
            for (sort, _), texts in zip(self._people, self._texts, strict=True)
        ]

    def parts_by_slot(self) -> dict[str, list[str | None]]:
        """`parts`, as a column for each slot."""
        sorts = dict.fromkeys(sort for sort, _ in self._people if sort.is_whole)
        columns: dict[str, list[str | None]] = {
            key: [None] * len(self._people) for sort in sorts for key in sort.template.keys
        }
        for row, ((sort, _), texts) in enumerate(zip(self._people, self._texts, strict=True)):
            for key, text in zip(sort.template.keys if sort.is_whole else (), texts, strict=False):
                columns[key][row] = text
        return columns

    def _genders(self, slot: Slot, names: list[str]) -> list[str | None]:
        """That of most of its bearers, or for an invention, the one that it reads as."""
        labels, kind = self._lexicon.labels, slot.values.get("kind", GIVEN)
        if kind == SURNAME:
            return list(map(slot.culture.gender_shown_by, names))
        style = labels.styles_in(slot.values)
        if not any(self._lexicon.has(**style, gender=each) for each in labels.genders):
            return [None] * len(names)
        shares = self._lexicon.look_up(names).where(**style).weights_by("gender")
        unknown = np.flatnonzero(~shares.any(axis=1))
        reader = Network.of(self._model, style)
        for places, result in self._read(reader, [names[at] for at in unknown]):
            shares[unknown[places]] = reader.label_probabilities("gender", result.last_outputs)
        return [labels.genders[at] for at in shares.argmax(axis=1)]

    def _read(
        self, network: Network, names: Sequence[str]
    ) -> Iterator[tuple[list[int], ForwardPass]]:
        """A real name may have a letter that the network has not learned."""
        alphabet = self._model.alphabet
        readable = [
            name if alphabet.can_spell(name) else "".join(read_typed(name, alphabet).parts)
            for name in names
        ]
        return forward_in_any_order(network, alphabet, readable)

    @cached_property
    def _texts(self) -> list[list[str]]:
        texts = {part: written(part, part in self._known, self._lexicon) for part in self._parts}
        return [[texts[part] for part in parts] for _, parts in self._people]

    @cached_property
    def _parts(self) -> set[Part]:
        return {part for _, parts in self._people for part in parts}

    @cached_property
    def _known(self) -> set[Part]:
        return {p for p in self._parts if p.slot.is_real or p.name in self._lexicon.names}

    @cached_property
    def _leads(self) -> list[Part]:
        return [parts[sort.lead] for sort, parts in self._people]


def _by_slot(parts: Iterable[Part]) -> dict[Slot, list[Part]]:
    found: dict[Slot, list[Part]] = {}
    for part in parts:
        found.setdefault(part.slot, []).append(part)
    return found
