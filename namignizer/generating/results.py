"""Generated names, and what is known of each.

Most callers want the names alone, and a probability takes a pass through the network. So a field
is worked out when it is first read, for all the names together.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np

from namignizer.alphabet import capitalise, normalise
from namignizer.cultures import count_syllables
from namignizer.generating.slots import Person, PersonPlan, Slot
from namignizer.lexicon.entries import as_count
from namignizer.lexicon.lexicon import Lexicon
from namignizer.model.labels import GIVEN, SURNAME
from namignizer.model.model_file import SavedModel
from namignizer.model.network import ForwardPass, Network, forward_in_any_order
from namignizer.model.typed_names import read_typed

Fact = TypeVar("Fact")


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
    table: "Table"  # the same names by column, which is quicker to write out


def written(name: str, slot: Slot, lexicon: Lexicon) -> str:
    """A normalised part, with its capitals."""
    if slot.is_patronymic_or_listed:
        return capitalise(name)
    text = lexicon.write(name, slot.labels.get("origin"))
    if slot.is_real or not slot.culture.respelling or name in lexicon.names:
        return text
    mended = slot.culture.respelled(text, slot.labels.get("kind", ""))  # as in Ó hAodha
    return mended if normalise(mended) == name else text


class Table:
    """A column for each field of `GeneratedName`."""

    def __init__(
        self, people: Sequence[Person], model: SavedModel, lexicon: Lexicon, network: Network
    ) -> None:
        """`network` has no labels given, as in scoring."""
        self._people = people
        self._model = model
        self._lexicon = lexicon
        self._network = network

    def rows(self, notes: Sequence[str]) -> Names:
        """Each is left with no field set, so that reading one goes to `_Row.__getattr__`."""
        names = Names(object.__new__(GeneratedName) for _ in self._people)
        for at, name in enumerate(names):
            object.__setattr__(name, "_table", self)
            object.__setattr__(name, "_at", at)
        names.notes, names.table = tuple(notes), self
        return names

    @cached_property
    def name(self) -> list[str]:
        pairs = zip(self._people, self._texts, strict=True)
        return [person.plan.template.pattern.format(*texts) for person, texts in pairs]

    @cached_property
    def log_prob(self) -> list[float]:
        return list(map(sum, self._of_each_part(self._log_probs)))

    @cached_property
    def known(self) -> list[bool]:
        known = self._lexicon.names
        of_parts = self._of_each_part(
            lambda slot, names: [slot.is_real or n in known for n in names]
        )
        return list(map(all, of_parts))

    @cached_property
    def syllables(self) -> list[int]:
        return self._of_each_lead(
            lambda slot, names: [count_syllables(n, slot.language) for n in names]
        )

    @cached_property
    def count(self) -> list[float | None]:
        return self._of_each_lead(self._counts)

    @cached_property
    def gender(self) -> list[str | None]:
        return self._of_each_lead(self._genders)

    @cached_property
    def origin(self) -> list[str | None]:
        return [plan.slots[plan.lead].labels.get("origin") for plan, _ in self._people]

    @cached_property
    def parts(self) -> list[dict[str, str] | None]:
        return [
            dict(zip(plan.template.keys, texts, strict=True)) if plan.shows_parts else None
            for (plan, _), texts in zip(self._people, self._texts, strict=True)
        ]

    @cached_property
    def _texts(self) -> list[list[str]]:
        return self._of_each_part(
            lambda slot, names: [written(n, slot, self._lexicon) for n in names]
        )

    def _of_each_part(self, facts: Callable[[Slot, list[str]], list[Fact]]) -> list[list[Fact]]:
        """For each person, a fact about each part. `facts` gets all of a slot's names at once."""
        found = {
            slot: dict(zip(names, facts(slot, names), strict=True))
            for slot, names in self._names_by_slot.items()
        }
        by_plan = {plan: [found[slot] for slot in plan.slots] for plan in self._parts_by_plan}
        return [list(map(dict.__getitem__, by_plan[plan], parts)) for plan, parts in self._people]

    def _of_each_lead(self, facts: Callable[[Slot, list[str]], list[Fact]]) -> list[Fact]:
        found = {
            slot: dict(zip(names, facts(slot, names), strict=True))
            for slot, names in self._names_by_slot.items()
            if slot.is_lead
        }
        return [found[plan.slots[plan.lead]][parts[plan.lead]] for plan, parts in self._people]

    @cached_property
    def _parts_by_plan(self) -> dict[PersonPlan, list[tuple[str, ...]]]:
        by_plan = defaultdict(list)
        for plan, parts in self._people:
            by_plan[plan].append(parts)
        return by_plan

    @cached_property
    def _names_by_slot(self) -> dict[Slot, list[str]]:
        by_slot: dict[Slot, set[str]] = defaultdict(set)
        for plan, people in self._parts_by_plan.items():
            for slot, names in zip(plan.slots, zip(*people, strict=True), strict=True):
                by_slot[slot].update(names)
        return {slot: list(names) for slot, names in by_slot.items()}

    def _log_probs(self, _: Slot, names: list[str]) -> list[float]:
        log_probs = np.zeros(len(names))
        for places, result in self._read(self._network, names):
            log_probs[places] = result.log_probs
        return log_probs.tolist()

    def _counts(self, slot: Slot, names: list[str]) -> list[float | None]:
        """A single name's bearers with the labels that it was drawn for, or else in all."""
        if not slot.is_alone or slot.is_patronymic_or_listed:
            return [None] * len(names)
        entries = self._lexicon.look_up(names)
        fitting = entries.where(**(slot.required_labels if slot.is_real else slot.labels))
        totals = np.where(fitting.weights() > 0, fitting.counts(), entries.counts())
        return list(map(as_count, totals.tolist()))

    def _genders(self, slot: Slot, names: list[str]) -> list[str | None]:
        """The one that it was drawn for, or that of most bearers, or the one that it reads as."""
        labels = self._lexicon.labels
        style = labels.styles_in(slot.labels)
        if slot.gender:
            return [slot.gender] * len(names)
        if slot.labels.get("kind", GIVEN) == SURNAME:
            return list(map(slot.culture.gender_shown_by, names))
        if not labels.genders or (
            style and not self._lexicon.entries.where(**style).values("gender")
        ):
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
        """A real name may have a letter that the network has not learned, which is then folded."""
        alphabet = self._model.alphabet
        readable = [
            name if alphabet.can_spell(name) else "".join(read_typed(name, alphabet).parts)
            for name in names
        ]
        return forward_in_any_order(network, alphabet, readable)
