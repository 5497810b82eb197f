"""Generated names, and what is known of each.

Most callers want the names alone, and a probability takes a pass through the network. So a field
is worked out when it is first read, for all the names together.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING, Any, TypeVar, cast

import numpy as np

from namignizer.cultures import count_syllables
from namignizer.generating.birth_years import births_by_decade, draw_years, years_of
from namignizer.generating.slots import Person, PersonPlan, Slot
from namignizer.generating.writing import in_latin
from namignizer.lexicon.entries import as_count
from namignizer.lexicon.lexicon import Lexicon
from namignizer.model.labels import GIVEN, SURNAME
from namignizer.model.model_file import SavedModel
from namignizer.model.network import ForwardPass, Network, forward_in_any_order
from namignizer.model.typed_names import read_typed
from namignizer.options import NATIVE, GenerateOptions

Fact = TypeVar("Fact")
Facts = Callable[[Slot, list[str]], list[Fact]]  # gives a fact about each of some names of a slot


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
    latin: str | None = None
    birth_year: int | None = None

    def __str__(self) -> str:
        return self.name


NAME_FIELDS = [each.name for each in fields(GeneratedName)]


class Names(list[GeneratedName]):
    """A list, whose `notes` say what was inferred, or where it is not quite what was asked for."""

    notes: tuple[str, ...] = ()
    table: "Table"  # the same names by column, which is quicker to write out


class Table:
    """A column for each field of `GeneratedName`."""

    def __init__(
        self,
        people: Sequence[Person],
        model: SavedModel,
        lexicon: Lexicon,
        network: Network,
        options: GenerateOptions,
    ) -> None:
        """`network` has no labels given, as in scoring."""
        self._options = options
        # These fields are written out only where their option was given.
        is_asked = {"latin": options.script == NATIVE, "birth_year": options.year is not None}
        self.asked_fields = [name for name in is_asked if is_asked[name]]
        self.usual_fields = [name for name in NAME_FIELDS if name not in is_asked]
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
        texts = self._texts.items()
        return self._in_order(map(plan.pattern.format, *parts) for plan, parts in texts)

    @cached_property
    def latin(self) -> Sequence[str | None]:
        if "latin" not in self.asked_fields:
            return [None] * len(self._people)
        texts = self._of_each_part(
            lambda slot, names: [in_latin(name, slot, self._lexicon) for name in names]
        )
        return self._in_order(map(plan.template.pattern.format, *texts[plan]) for plan in texts)

    @cached_property
    def birth_year(self) -> Sequence[int | None]:
        """It is drawn for the name, so that the Ursulas are old and the Mias young."""
        if "birth_year" not in self.asked_fields:
            return [None] * len(self._people)
        rng = np.random.default_rng(cast(int | None, self._options.seed))
        luck, years = rng.random(len(self._people)), np.zeros(len(self._people), int)
        for plan, rows in self._rows_by_plan.items():
            place = next(at for at, slot in enumerate(plan.slots) if slot.is_dated)
            slot, parts = plan.slots[place], self._columns_by_plan[plan][place]
            place_of = {name: at for at, name in enumerate(dict.fromkeys(parts))}
            chances = self._decade_chances(slot, list(place_of))[_each(place_of, parts)]
            years[rows] = draw_years(chances, years_of(slot, self._lexicon), luck[rows])
        return years.tolist()

    @cached_property
    def log_prob(self) -> list[float]:
        of_parts = self._of_each_part(self._log_probs).values()
        return self._in_order(map(sum, zip(*parts, strict=True)) for parts in of_parts)

    @cached_property
    def known(self) -> list[bool]:
        of_parts = self._of_each_part(self._are_known).values()
        return self._in_order(map(all, zip(*parts, strict=True)) for parts in of_parts)

    @cached_property
    def syllables(self) -> list[int]:
        return self._of_each_lead(
            lambda slot, names: [count_syllables(name, slot.language) for name in names]
        )

    @cached_property
    def count(self) -> list[float | None]:
        return self._of_each_lead(self._counts)

    @cached_property
    def gender(self) -> list[str | None]:
        return self._of_each_lead(self._genders)

    @cached_property
    def origin(self) -> list[str | None]:
        return self._of_each_lead(lambda slot, names: [slot.labels.get("origin")] * len(names))

    @cached_property
    def parts(self) -> list[dict[str, str] | None]:
        def of_one_plan(plan: PersonPlan) -> Iterator[dict[str, str] | None]:
            for texts in zip(*self._texts[plan], strict=True):
                yield (
                    dict(zip(plan.template.keys, texts, strict=True)) if plan.shows_parts else None
                )

        return self._in_order(map(of_one_plan, self._texts))

    def parts_by_slot(self) -> dict[str, list[str | None]]:
        """`parts`, as a column for each slot."""
        shown = [plan for plan in self._texts if plan.shows_parts]

        def column(plan: PersonPlan, key: str) -> Sequence[str | None]:
            if plan in shown and key in plan.template.keys:
                return self._texts[plan][plan.template.keys.index(key)]
            return [None] * len(self._rows_by_plan[plan])

        keys = dict.fromkeys(key for plan in shown for key in plan.template.keys)
        return {key: self._in_order(column(plan, key) for plan in self._texts) for key in keys}

    @cached_property
    def _texts(self) -> dict[PersonPlan, list[list[str]]]:
        return self._of_each_part(lambda slot, names: list(map(slot.write, names)))

    def _of_each_part(self, facts: Facts[Fact]) -> dict[PersonPlan, list[list[Fact]]]:
        """For each plan, a column of facts for each of its slots."""
        found = {slot: self._by_name(facts, slot) for slot in self._names_by_slot}
        return {
            plan: [
                _each(found[slot], parts) for slot, parts in zip(plan.slots, columns, strict=True)
            ]
            for plan, columns in self._columns_by_plan.items()
        }

    def _of_each_lead(self, facts: Facts[Fact]) -> list[Fact]:
        found = {slot: self._by_name(facts, slot) for slot in self._names_by_slot if slot.is_lead}
        return self._in_order(
            _each(found[plan.slots[plan.lead]], columns[plan.lead])
            for plan, columns in self._columns_by_plan.items()
        )

    def _by_name(self, facts: Facts[Fact], slot: Slot) -> dict[str, Fact]:
        """A name is worked out once, however many people bear it."""
        names = list(self._names_by_slot[slot])
        return dict(zip(names, facts(slot, names), strict=True))

    @cached_property
    def _names_by_slot(self) -> dict[Slot, set[str]]:
        names: dict[Slot, set[str]] = defaultdict(set)
        for plan, columns in self._columns_by_plan.items():
            for slot, parts in zip(plan.slots, columns, strict=True):
                names[slot].update(parts)
        return names

    @cached_property
    def _columns_by_plan(self) -> dict[PersonPlan, list[tuple[str, ...]]]:
        """The parts of each plan's people, as a column for each slot."""
        return {
            plan: list(zip(*[self._people[row].parts for row in rows], strict=True))
            for plan, rows in self._rows_by_plan.items()
        }

    @cached_property
    def _rows_by_plan(self) -> dict[PersonPlan, list[int]]:
        """Working on one plan's people together is several times quicker than one by one."""
        rows = defaultdict(list)
        for row, person in enumerate(self._people):
            rows[person.plan].append(row)
        return rows

    def _in_order(self, by_plan: Iterable[Iterable[Fact]]) -> list[Fact]:
        """From each plan's values in turn, to the order in which the people came."""
        values = list(chain.from_iterable(by_plan))
        return list(map(values.__getitem__, self._places))

    @cached_property
    def _places(self) -> list[int]:
        return np.argsort(list(chain.from_iterable(self._rows_by_plan.values()))).tolist()

    def _are_known(self, slot: Slot, names: list[str]) -> list[bool]:
        return [slot.is_real or name in self._lexicon.names for name in names]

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

    def _decade_chances(self, slot: Slot, names: list[str]) -> np.ndarray:
        """[names, decades]: by the births, or else by what the name reads as."""
        entries = self._lexicon.look_up(names)
        chances = births_by_decade(entries, slot, self._lexicon).weights_by("decade")
        unknown = np.flatnonzero(~chances.any(axis=1))
        chances[unknown] = list(map(len, years_of(slot, self._lexicon)))
        if self._model.labels["decade"] == self._lexicon.labels["decade"] and chances.shape[1] > 1:
            for places, result in self._read(self._network, [names[at] for at in unknown]):
                guesses = self._network.label_probabilities("decade", result.last_outputs)
                chances[unknown[places]] *= guesses + 1e-9
        return chances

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


def _each(facts: dict[str, Fact], names: Sequence[str]) -> list[Fact]:
    return list(map(facts.__getitem__, names))
