"""The sorts of person that a request calls for, and the labels for each part of their names.

A single name is a person with one slot. The labels are those asked for, then those of a likeness,
then the model's defaults, chosen so that all the parts are of one gender and one community.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Protocol

from namignizer.cultures import Culture, Form, culture, cultures
from namignizer.errors import OptionError, listed
from namignizer.generating.templates import PATRONYMIC, PLAIN, Blank, Template
from namignizer.lexicon.lexicon import Lexicon
from namignizer.model.labels import GIVEN, MALE, PLACE, SURNAME, Label, Values
from namignizer.model.model_file import SavedModel
from namignizer.options import GenerateOptions

PLURALS = {GIVEN: "given names", SURNAME: "surnames", PLACE: "places"}
_SURE = 0.9  # the share of a fixed word's bearers that must agree


@dataclass(frozen=True, eq=False)
class Slot:
    word: str  # as in a template
    values: Values  # to draw with
    required: Values  # those that a real name must have: the style, and what was asked for
    is_real: bool
    gender: str | None = None  # of the person, even where names of this kind have none
    community: str | None = None

    @cached_property
    def culture(self) -> Culture:
        return culture(self.values.get("origin", ""))

    @cached_property
    def is_by_custom(self) -> bool:
        """Whether the culture's entry gives its names, by a rule or from a list."""
        is_of_given_names = self.values.get("kind", GIVEN) == GIVEN
        is_a_label = self.word in self.values.values()
        has_a_custom = self.word == PATRONYMIC or self.word in self.culture.stocks
        return has_a_custom and is_of_given_names and not is_a_label

    @property
    def goes_by_gender(self) -> bool:
        return self.is_by_custom or self.culture.has_gendered_surnames

    @property
    def reads_badly(self) -> bool:
        """By the entry, which names a kind, or a kind and a gender."""
        kind = self.values.get("kind")
        return bool({kind, f"{kind} {self.gender}"}.intersection(self.culture.reads_badly))

    def fault(self, name: str) -> str | None:
        """Why this person could not bear it."""
        kind = self.values.get("kind", "")
        if kind == SURNAME and self.gender and not self.culture.suits(name, self.gender):
            return "of the other gender"
        if self.community and not self.culture.is_of(self.community, kind, name):
            return "of another community"
        return None


@dataclass(frozen=True, eq=False)
class Sort:
    """A sort of person."""

    template: Template
    slots: Sequence[Slot]
    lead: int  # the slot of which letters, syllables and a likeness are asked
    share: float  # among the sorts of one origin and gender
    is_whole: bool  # or else it is a single name, with no parts


class Part(NamedTuple):
    """A name, or one part of a full name."""

    name: str  # normalised
    slot: Slot
    log_prob: float | None = None  # with no label given, if that came with the drawing


class Source(Protocol):
    def names(self, also: str = "") -> Iterator[Part]:
        """Those that it has not given yet, and that match the pattern `also` too."""

    def stock(self) -> dict[Part, float]:
        """All that it has, with their weights. Of inventions, those that it has given."""

    def examples(self) -> list[str]:
        """Known names of its kind."""

    def why_short(self) -> str:
        """After its names have run out."""


class SlotChooser:
    def __init__(
        self, model: SavedModel, lexicon: Lexicon, options: GenerateOptions, guessed: Values
    ) -> None:
        """`guessed` is from a name to be like. Unlike what was asked for, it may be dropped."""
        self._model = model
        self._lexicon = lexicon
        self._labels = lexicon.labels
        self._options = options
        self._guessed = guessed

    def sorts(self, asked: Values) -> list[list[Sort]]:
        """For each gender that is to come, its sorts."""
        options = self._options
        if options.full:
            forms = self._forms(asked)
        else:
            text = PLAIN if options.template is None else options.template
            forms = [(Form(), Template.parse(text, self._labels))]
        by_gender: dict[str | None, list[Sort]] = {}
        for form, template in forms:
            for gender, slots in self._slots_by_gender(template, asked).items():
                if form.gender in ("", gender):
                    is_whole = options.full or not template.is_one_name
                    sort = Sort(template, slots, self._lead(slots), form.share, is_whole)
                    by_gender.setdefault(gender, []).extend(self._by_community(sort))
        return list(by_gender.values())

    def _forms(self, asked: Values) -> list[tuple[Form, Template]]:
        """The origin's own. A user's model gets the plain one."""
        kinds = self._labels["kind"].values if self._labels.has("kind") else ()
        if not {GIVEN, SURNAME} <= set(kinds):
            raise OptionError.of(
                "`full` needs a model with the kinds given and surname, and this one has {}. "
                "Try `template`",
                self._labels,
            )
        origin = self._choose(asked | {"kind": GIVEN}, is_a_part=True).get("origin", "")
        entry = culture(origin if self._model.uses_bundled_lexicon else "")
        return [
            (form, Template.parse(form.text, self._labels, entry.stocks)) for form in entry.forms
        ]

    def _slots_by_gender(self, template: Template, asked: Values) -> dict[str | None, list[Slot]]:
        is_a_part = not template.is_one_name or self._options.full
        blanks = template.blanks
        if not is_a_part or not self._lexicon.has_records:
            return {asked.get("gender"): [self._slot(blank, asked, is_a_part) for blank in blanks]}

        styles_in = self._labels.styles_in
        styles = [styles_in(self._choose(styles_in(asked | own), True)) for _, own in blanks]
        groups = [self._lexicon.entries.where(**style) for style in styles]
        genders: list[str | None] = [asked.get("gender")]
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
                shared = set.intersection(*filter(None, values)) if any(values) else ()
                genders = [implied] if implied else [*sorted(shared)] or [None]

        def slots(gender: str | None) -> list[Slot]:
            wish = asked | ({"gender": gender} if gender else {})
            return [
                self._slot(blank, _without(wish, *lacks), is_a_part, gender)
                for blank, lacks in zip(blanks, lacking, strict=True)
            ]

        return {gender: slots(gender) for gender in genders}

    def _slot(
        self, blank: Blank, asked: Values, is_a_part: bool, gender: str | None = None
    ) -> Slot:
        asked = asked | blank.values
        values = self._choose(asked, is_a_part)
        style = self._labels.styles_in(values)
        is_real = self._options.known_only or self._is_closed(values)
        slot = Slot(blank.word, values, asked | style, is_real, values.get("gender", gender))
        if not slot.is_by_custom:
            return slot
        if blank.word == PATRONYMIC and not slot.culture.patronymic.rules:
            origins = [origin for origin, each in cultures().items() if each.patronymic.rules]
            raise OptionError.of("`template`: only {} names have a patronymic", listed(origins, 20))
        men = style | {"gender": MALE}  # to be the fathers
        return replace(slot, values=men, required=men, is_real=True)

    def _lead(self, slots: Sequence[Slot]) -> int:
        """A culture's form is led by the given name, and a user's template by its first slot."""
        words = [slot.word for slot in slots]
        lead = words.index(GIVEN) if self._options.full else 0
        if slots[lead].is_by_custom and self._options.limits:
            raise OptionError.of(
                "`template` starts with {}, of which no letters or length can be asked",
                f"{{{words[lead]}}}",
            )
        return lead

    def _by_community(self, sort: Sort) -> list[Sort]:
        """Real parts are of one community, which comes as often as its given names do."""
        communities = sort.slots[0].culture.communities
        kinds = {slot.values.get("kind") for slot in sort.slots if slot.is_real}
        if not (communities and {GIVEN, SURNAME} <= kinds and self._model.uses_bundled_lexicon):
            return [sort]
        given = next(slot for slot in sort.slots if slot.values["kind"] == GIVEN)
        weights = self._lexicon.typical_weights(**given.required)
        places = weights.nonzero()[0]
        pairs = list(zip(self._lexicon.names.at(places), weights[places].tolist(), strict=True))
        sorts = []
        for community in communities:
            own = [w for name, w in pairs if given.culture.is_of(community, GIVEN, name)]
            slots = [replace(slot, community=community) for slot in sort.slots]
            sorts.append(replace(sort, slots=slots, share=sort.share * sum(own) / weights.sum()))
        return [each for each in sorts if each.share]

    def _choose(self, asked: Values, is_a_part: bool) -> Values:
        """A style is never drawn with a value that none of its names has."""
        guessed = self._labels.styles_in(self._guessed)
        for guess in [guessed, *({name: guessed[name]} for name in guessed), {}]:
            values = self._model.default_labels | guess | asked
            # An invented person may have a part from a closed stock.
            may_be_real = self._options.known_only or is_a_part
            if self._lexicon.has(**values) and (may_be_real or not self._is_closed(values)):
                break
        else:
            if self._lexicon.has(**values):
                raise OptionError.of(
                    "{} {} are a closed stock, and a new one would read as a mistake. "
                    "For real ones, add `known_only`",
                    values["origin"],
                    PLURALS[values["kind"]],
                )
            if self._labels.styles_in(values):
                raise OptionError(self._what_there_is(values))
        for name, value in self._labels.traits_in(self._guessed).items():
            if name not in values and self._lexicon.has(**values, **{name: value}):
                values[name] = value
        return values

    def _is_closed(self, values: Values) -> bool:
        is_bundled = self._model.uses_bundled_lexicon
        return is_bundled and values["kind"] in culture(values["origin"]).closed

    def _implied(self, template: Template, styles: list[Values], label: Label) -> str | None:
        """By a slot, as in "{female} {surname}", or by the fixed text, as in "{given} Kowalska"."""
        for _, own in template.blanks:
            if label.name in own:
                return own[label.name]
        text = " ".join(template.texts)
        words = [
            word for own in template.fixed_words for word in own if word not in text
        ]  # not "of"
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
