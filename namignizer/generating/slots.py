"""What passes between the stages: the plan of a person, its slots, and batches of candidates.

A single name is a person with one slot.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from namignizer.cultures import Culture, culture
from namignizer.generating.likeness import Likeness
from namignizer.generating.templates import PATRONYMIC, Template
from namignizer.model.labels import FEMALE, GIVEN, SURNAME, Values
from namignizer.options import NATIVE, GenerateOptions


@dataclass(frozen=True, eq=False)
class Slot:
    """One part of a name that is to be filled, such as a Welsh woman's given name."""

    word: str  # what its template calls it
    labels: Values  # that the network is given
    required_labels: Values  # that a real name must have; a guessed decade is not among them
    is_real: bool  # it takes real names, and not inventions
    language: str  # the origin by whose rules its names are said, or "" for English
    options: GenerateOptions  # only the leading slot keeps what is asked of the letters
    gender: str | None = None  # of the person
    community: str | None = None  # within the origin, such as Sikh among Indian names
    likeness: Likeness | None = None  # if its names are to be like some name
    is_lead: bool = True  # it holds the main part, which is the given name of a full name
    is_alone: bool = True  # it is its person's only slot
    write: Callable[[str], str] = str  # a part as it is shown, or "" if its script has no form

    @cached_property
    def culture(self) -> Culture:
        return culture(self.labels.get("origin", ""))

    @cached_property
    def is_patronymic_or_listed(self) -> bool:
        """Whether its culture's entry gives its names: by a rule, or as Roman first names are."""
        is_of_given_names = self.labels.get("kind", GIVEN) == GIVEN
        is_a_label = self.word in self.labels.values()
        has_a_custom = self.word == PATRONYMIC or self.word in self.culture.fixed_lists
        return has_a_custom and is_of_given_names and not is_a_label

    @cached_property
    def is_patronymic(self) -> bool:
        return self.is_patronymic_or_listed and self.word == PATRONYMIC

    @property
    def is_from_a_fixed_list(self) -> bool:
        return self.is_patronymic_or_listed and not self.is_patronymic

    @property
    def reads_badly(self) -> bool:
        """Whether readers drop many of the bundled model's inventions with these labels."""
        kind, gender = self.labels.get("kind"), self.labels.get("gender")
        return not self.is_real and bool({kind, f"{kind} {gender}"} & set(self.culture.reads_badly))

    @cached_property
    def strictness(self) -> float:
        """How much the critic and variety count: fully by default, and not from temperature 1."""
        coolness = (1 - self.options.temperature) / (1 - GenerateOptions.temperature)
        return 0 if self.is_real else min(max(coolness, 0), 1)

    @cached_property
    def is_narrowed(self) -> bool:
        """Whether its names must be alike, since letters, a length or a likeness were asked."""
        return bool(self.options.limits or self.likeness)

    @property
    def is_dated(self) -> bool:
        """Whether a year was asked of it."""
        return self.options.year is not None and "decade" in self.required_labels

    def part_from(self, name: str) -> str | None:
        """The part that a candidate gives. For a patronymic, the candidate is the father's name."""
        if self.is_patronymic:
            return self.culture.patronymic.of(name, self.gender == FEMALE)
        return name

    def misfit(self, name: str) -> str | None:
        """Why the person could not bear this candidate, or None if they could."""
        kind = self.labels.get("kind", "")
        if kind == SURNAME and self.gender and not self.culture.suits(name, self.gender):
            return "of the other gender"
        if self.community and not self.culture.is_of(self.community, kind, name):
            return "of another community"
        if not (part := self.part_from(name)):
            return "that give no patronymic"
        is_lacking = self.options.script == NATIVE and not self.write(part)
        return "with no form in their own script" if is_lacking else None


@dataclass(frozen=True, eq=False)
class PersonPlan:
    """One sort of person: a form of name, and the slots that fill it."""

    template: Template
    slots: Sequence[Slot]
    lead: int  # the place of the leading slot
    share: float = 1  # among the plans of one origin and gender
    shows_parts: bool = False  # its result lists its parts, which a single name's does not
    pattern: str = "{}"  # the template's, for the parts as they are shown

    @cached_property
    def parts_needed(self) -> Counter[Slot]:
        """A slot may stand twice, as in a name with two surnames."""
        return Counter(self.slots)


class Person(NamedTuple):
    plan: PersonPlan
    parts: tuple[str, ...]  # normalised, one for each slot


@dataclass(frozen=True)
class Batch:
    """Candidates for one slot, in the order in which they were drawn."""

    names: list[str]  # normalised
    log_probs: np.ndarray  # by the network that drew them, and 0 for real names
    steps: int = 0  # the work that it has taken, as the budget counts it
    is_last: bool = False  # the slot has no other names
    # Where names may repeat, the last batch lists each name once, with how often it is to come.
    weights: np.ndarray | None = None

    def only(self, places: Sequence[int]) -> "Batch":
        weights = None if self.weights is None else self.weights[places]
        names = [self.names[place] for place in places]
        return replace(self, names=names, log_probs=self.log_probs[places], weights=weights)
