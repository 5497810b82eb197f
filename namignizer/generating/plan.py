"""Stage 1, plan: from the options to the people who are wanted, and the order in which they come.

Each origin that was asked for takes a turn with each liked name. Within a turn the genders come
evenly, and within a gender each form of name comes by its share. A slot takes real names if those
were asked for, or if it is of a closed stock, as Welsh surnames are. Any other takes inventions.
"""

from collections.abc import Iterator, Sequence
from dataclasses import fields, replace
from typing import cast

import numpy as np

from namignizer.alphabet import capitalise
from namignizer.cultures import Form, culture
from namignizer.errors import OptionError, phrase, quote
from namignizer.generating.labelling import Labeller
from namignizer.generating.likeness import Likeness
from namignizer.generating.slots import PersonPlan, Slot
from namignizer.generating.templates import Template
from namignizer.generating.writing import with_its_pattern, with_its_writer
from namignizer.lexicon.lexicon import Lexicon
from namignizer.lexicon.ranks import caveat_on_ranks
from namignizer.model.labels import GIVEN, PLURALS, SURNAME, Origin, Values
from namignizer.model.model_file import SavedModel
from namignizer.model.network import Network
from namignizer.options import GenerateOptions

Turn = list[list[PersonPlan]]  # for each gender of each people, its plans


class RequestPlan:
    def __init__(
        self, model: SavedModel, lexicon: Lexicon, network: Network, options: GenerateOptions
    ) -> None:
        """`network` has no labels given. It reads the liked names."""
        self._model = model
        self._lexicon = lexicon
        self._shared_slots: dict[str, Slot] = {}
        self.turns: list[Turn] = []
        self.notes: list[str] = []  # of what was inferred, or is not quite what was asked for
        self.liked_spellings: set[str] = set()  # which are not to come as results
        liked_names: Sequence[str | None] = options.like or (None,)
        for liked in liked_names:
            for typed in options.asked_labels:
                asked = lexicon.labels.values_meant(typed)
                likeness = (
                    None if liked is None else Likeness(liked, model, lexicon, network, asked)
                )
                self.turns.append(self._turn(options, asked, likeness))
                self.liked_spellings.update(likeness.spellings if likeness else ())
                for plans in self.turns[-1]:
                    self._add_notes(plans[0], typed, likeness)

    def _turn(self, options: GenerateOptions, asked: Values, likeness: Likeness | None) -> Turn:
        if likeness and likeness.is_a_person and options.template is None and "kind" not in asked:
            options = replace(options, full=True)
        labeller = Labeller(
            self._model, self._lexicon, options, likeness.labels if likeness else {}
        )
        wishes = [asked]
        if "origin" in asked:  # It may be several peoples, and each name is wholly of one.
            peoples = self._lexicon.labels["origin"].covers(asked["origin"])
            wishes = [asked | {"origin": people} for people in peoples]
        turn: Turn = []
        for wish in wishes:
            by_gender: dict[str | None, list[PersonPlan]] = {}
            for form, template in self._forms(options, labeller, wish):
                for gender, slots in labeller.slots_by_gender(template, wish).items():
                    if form.gender in ("", gender):
                        lead = _leading_place(slots, options)
                        if options.full and self._model.uses_bundled_lexicon:
                            slots = _fit_to_print(slots, options)
                        shows_parts = options.full or not template.is_one_name
                        plan = PersonPlan(template, slots, lead, form.share, shows_parts)
                        by_gender.setdefault(gender, []).extend(self._by_community(plan))
            for plans in by_gender.values():
                total = sum(plan.share for plan in plans)
                plans = [replace(plan, share=plan.share / total) for plan in plans]
                turn.append([self._with_roles(plan, likeness) for plan in plans])
        return turn

    def _forms(
        self, options: GenerateOptions, labeller: Labeller, asked: Values
    ) -> list[tuple[Form, Template]]:
        """A full name has its origin's forms. In a user's model, it has the plain one."""
        labels = self._lexicon.labels
        if not options.full:
            text = "{name}" if options.template is None else options.template
            return [(Form(), Template.parse(text, labels))]
        if not labels.has("kind") or not {GIVEN, SURNAME} <= set(labels["kind"].values):
            raise OptionError.of(
                "`full` needs a model with the kinds given and surname, and this one has {}. "
                "Try `template`",
                labels,
            )
        origin = labeller.labels_for(asked | {"kind": GIVEN}).get("origin", "")
        entry = culture(origin if self._model.uses_bundled_lexicon else "")
        return [
            (form, Template.parse(form.text, labels, entry.fixed_lists)) for form in entry.forms
        ]

    def _by_community(self, plan: PersonPlan) -> list[PersonPlan]:
        """Real parts are all of one community, which comes as often as its given names do."""
        communities = plan.slots[0].culture.communities
        kinds = {slot.labels.get("kind") for slot in plan.slots if slot.is_real}
        if not (communities and {GIVEN, SURNAME} <= kinds and self._model.uses_bundled_lexicon):
            return [plan]
        given = next(slot for slot in plan.slots if slot.labels["kind"] == GIVEN)
        weights = self._lexicon.typical_weights(**given.required_labels)
        places = weights.nonzero()[0]
        names, shares = self._lexicon.names.at(places), weights[places] / weights.sum()
        plans = []
        for community in communities:
            share = shares[[given.culture.is_of(community, GIVEN, name) for name in names]].sum()
            slots = [replace(slot, community=community) for slot in plan.slots]
            plans += [replace(plan, slots=slots, share=plan.share * share)] if share else []
        return plans

    def _with_roles(self, plan: PersonPlan, likeness: Likeness | None) -> PersonPlan:
        """Gives each slot what is asked of it alone, and makes one slot of any that are equal.

        So the men and the women of a request share their surnames, and none is invented twice.
        """
        slots, is_alone = [], len(plan.slots) == 1
        for place, slot in enumerate(plan.slots):
            is_lead = place == plan.lead
            options = slot.options if is_lead else slot.options.for_another_slot()
            own_likeness = likeness if likeness and place == _liked_place(plan, likeness) else None
            real_part_may_repeat = slot.is_real and not (
                is_alone or options.distinct or own_likeness
            )
            if slot.is_from_a_fixed_list or real_part_may_repeat:  # There are many Kims.
                options = replace(options, allow_repeats=True, distinct=False)
            goes_by_gender = (
                is_lead or slot.is_patronymic_or_listed or slot.culture.has_gendered_surnames
            )
            slot = replace(
                slot,
                options=options,
                gender=slot.gender if goes_by_gender else None,
                likeness=own_likeness,
                is_lead=is_lead,
                is_alone=is_alone,
            )
            # The options follow from the other fields, so those alone tell two slots apart.
            key = repr([getattr(slot, f.name) for f in fields(slot) if f.name != "options"])
            if key not in self._shared_slots:
                self._shared_slots[key] = with_its_writer(slot, self._lexicon)
            slots.append(self._shared_slots[key])
        return with_its_pattern(replace(plan, slots=slots), self._lexicon)

    def _add_notes(
        self, plan: PersonPlan, typed: Sequence[tuple[str, str]], likeness: Likeness | None
    ) -> None:
        labels, notes = self._lexicon.labels, []
        asked = next((text for key, text in typed if labels.name_meant(key) == "origin"), None)
        if likeness:
            notes.append(likeness.reading(plan.slots[_liked_place(plan, likeness)].labels))
        for blank, slot in zip(plan.template.blanks, plan.slots, strict=True):
            origin, kind = slot.labels.get("origin"), slot.labels.get("kind", "")
            if slot.reads_badly and self._model.uses_bundled_lexicon:
                problem = f"Invented {str(origin).title()} {PLURALS[kind]} often sound wrong"
                notes.append(phrase("{}. For real ones, choose `known_only`.", problem))
            if not (slot.options.known_only or self._model.has_learned(slot.labels)):
                group = f"{origin} {PLURALS[kind]}"
                notes.append(f"The network has not learned {group}, so these are listed ones.")
            if slot.options.rank and self._model.uses_bundled_lexicon:
                notes.append(caveat_on_ranks(self._lexicon, slot.required_labels))
            if origin is None or "origin" in blank.values:
                continue
            if asked and not cast(Origin, labels["origin"]).is_meant_by(origin, asked):
                notes.append(f"The wider origin {origin} stands in for {quote(asked)}.")
            elif not asked and likeness and likeness.labels.get("origin", origin) != origin:
                reading = f"{capitalise(likeness.name)} reads as {likeness.labels['origin']}"
                notes.append(f"{reading}, but {origin} stands in for that.")
        self.notes = list(dict.fromkeys(filter(None, self.notes + notes)))


def in_order(turns: Sequence[Turn], rng: np.random.Generator) -> Iterator[PersonPlan]:
    """The plan of each person in turn, without end."""
    for plans in zip(*(_within(turn, rng) for turn in turns), strict=False):
        yield from plans


def _within(turn: Turn, rng: np.random.Generator) -> Iterator[PersonPlan]:
    """Each gender comes once, in any order, before any comes again."""
    size = 256  # of each gender, since one call of NumPy for each person would be slow
    while True:
        table = np.empty((size, len(turn)), object)
        for column, plans in enumerate(turn):
            table[:, column] = rng.choice(np.array(plans), size, p=[plan.share for plan in plans])
        yield from rng.permuted(table, axis=1).ravel().tolist()


def _fit_to_print(slots: list[Slot], options: GenerateOptions) -> list[Slot]:
    """A given name that would read badly is a real one, if another part makes the person new."""
    has_a_new_part = any(slot.word != GIVEN and not slot.is_real for slot in slots)
    if not has_a_new_part or options.constraints or options.min_distance:  # Few real ones would do.
        return slots
    return [
        replace(slot, is_real=True) if slot.word == GIVEN and slot.reads_badly else slot
        for slot in slots
    ]


def _leading_place(slots: Sequence[Slot], options: GenerateOptions) -> int:
    """A culture's form is led by the given name, and a user's template by its first slot."""
    lead = [slot.word for slot in slots].index(GIVEN) if options.full else 0
    if slots[lead].is_patronymic_or_listed and options.limits:
        raise OptionError.of(
            "`template` starts with {}, of which no letters or length can be asked",
            f"{{{slots[lead].word}}}",
        )
    return lead


def _liked_place(plan: PersonPlan, likeness: Likeness) -> int:
    """The first slot of the liked name's kind: in "{surname} {given}", Akane is the second."""
    for place, blank in enumerate(plan.template.blanks):
        if (
            blank.values.items() <= likeness.labels.items()
            and not plan.slots[place].is_patronymic_or_listed
        ):
            return place
    return plan.lead
