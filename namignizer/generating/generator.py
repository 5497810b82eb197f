"""From a request to its names: the sorts of person, a source for each slot, and their turns."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, cycle, islice
from typing import TYPE_CHECKING, cast

import numpy as np

from namignizer.alphabet import Alphabet, capitalise, normalise, plain
from namignizer.checks import Letters
from namignizer.errors import phrase, quote
from namignizer.generating.budget import Budget, Watcher
from namignizer.generating.customs import Listed, Patronymics
from namignizer.generating.filters import Memorised, NameFilter, Unwanted
from namignizer.generating.inventing import InventedNames
from namignizer.generating.liked import Liked
from namignizer.generating.likeness import Alike, Likeness
from namignizer.generating.people import People, Person, by_lot, evenly, mixed
from namignizer.generating.real import RealNames, real_weights
from namignizer.generating.results import Table, syllable_counter
from namignizer.generating.slots import PLURALS, Slot, SlotChooser, Sort, Source
from namignizer.generating.templates import PATRONYMIC
from namignizer.lexicon.lexicon import Lexicon
from namignizer.model.labels import Origin, Values
from namignizer.model.model_file import SavedModel
from namignizer.model.network import Network
from namignizer.model.typed_names import read_typed
from namignizer.options import GenerateOptions

if TYPE_CHECKING:
    from namignizer.generating.casting import Cast

_LARGEST_SMALL_LIST = 20_000  # from more than this, a network keeps little of its parent

Choices = list[tuple[Sort, list[Source]]]  # of one origin and gender, to be drawn by their shares


class Generator:
    def __init__(
        self,
        model: SavedModel,
        lexicon: Lexicon,
        unlabelled: Network,
        options: GenerateOptions,
        exclude: Sequence[str] = (),
        block: Sequence[str] = (),
        watcher: Watcher | None = None,
    ) -> None:
        """`exclude` and `block` are the words in the files that those options name."""
        self._model = model
        self._lexicon = lexicon
        self._unlabelled = unlabelled
        self._options = options
        self._rng = np.random.default_rng(cast(int | None, options.seed))
        self._unwanted = Unwanted(
            _spellings(exclude, model.alphabet), _spellings(block, model.alphabet)
        )
        self.budget = Budget(watcher)
        self._sources: dict[str, Source] = {}
        self._notes: list[str] = []

    def generate(self) -> Table:
        options, turns = self._options, self.turns()
        assembler: People | Cast = People(options, self._unwanted, self._own_rng())
        if options.distinct:
            from namignizer.generating import casting  # slow to import

            assembler = casting.Cast(options, self._unwanted)

        def of_one_gender(choices: Choices) -> Iterator[Person]:
            shares = [sort.share for sort, _ in choices]
            return mixed([assembler.of(*each) for each in choices], by_lot(shares, self._own_rng()))

        def of_one_turn(genders: list[Choices]) -> Iterator[Person]:
            return mixed(list(map(of_one_gender, genders)), evenly(len(genders), self._own_rng()))

        everyone = mixed(list(map(of_one_turn, turns)), cycle(range(len(turns))))
        people, shortfall = list(islice(self.budget.earning(everyone), options.n)), None
        if len(people) < options.n:
            why = assembler.why_short()
            shortfall = phrase("found only {:,} of {:,} names: {}", len(people), options.n, why)
        notes = list(dict.fromkeys(self._notes))
        return Table(people, self._model, self._lexicon, self._unlabelled, notes, shortfall)

    def turns(self) -> list[list[Choices]]:
        """Each origin that was asked for has a turn with each name to be like."""
        labels, options = self._lexicon.labels, self._options
        wishes = [labels.values_meant(pairs) for pairs in options.asked_labels]
        likes: list[list[Liked | None]] = [
            [Liked(name, self._model, self._lexicon, self._unlabelled, asked) for asked in wishes]
            for name in options.like or ()
        ]
        for liked in filter(None, chain(*likes)):
            self._unwanted.pass_over(liked.spellings)
        return [
            self._turn(pairs, asked, liked)
            for row in likes or [[None] * len(wishes)]
            for pairs, asked, liked in zip(options.asked_labels, wishes, row, strict=True)
        ]

    def _turn(
        self, typed: Sequence[tuple[str, str]], asked: Values, liked: Liked | None
    ) -> list[Choices]:
        options = self._options
        if liked and liked.is_a_person and options.template is None and "kind" not in asked:
            options = replace(options, full=True)
        chooser = SlotChooser(self._model, self._lexicon, options, liked.values if liked else {})
        # An origin may be several peoples, and each name is wholly of one.
        peoples = (
            self._lexicon.labels["origin"].covers(asked["origin"]) if "origin" in asked else ()
        )
        genders = [
            sorts
            for wish in [asked | {"origin": people} for people in peoples] or [asked]
            for sorts in chooser.sorts(wish)
        ]
        for sort, *_ in genders:
            if liked and (reading := liked.reading(sort.slots[_alike(sort, liked)].values)):
                self._notes.append(reading)
            self._note_limits(sort, typed, liked)
        return [[(sort, self._sources_of(sort, liked)) for sort in sorts] for sorts in genders]

    def _note_limits(
        self, sort: Sort, pairs: Sequence[tuple[str, str]], liked: Liked | None
    ) -> None:
        labels = self._lexicon.labels
        typed = next((text for key, text in pairs if labels.name_meant(key) == "origin"), None)
        wanted = liked.values.get("origin") if liked else None
        for blank, slot in zip(sort.template.blanks, sort.slots, strict=True):
            origin, kind = slot.values.get("origin"), slot.values.get("kind", "")
            if self._model.uses_bundled_lexicon and not slot.is_real and slot.reads_badly:
                problem = f"Many invented {origin} {PLURALS[kind]} read badly"
                self._notes.append(phrase("{}. For real ones, add `known_only`.", problem))
            if origin is None or "origin" in blank.values:
                continue
            if typed and not cast(Origin, labels["origin"]).is_meant_by(origin, typed):
                self._notes.append(f"The wider origin {origin} stands in for {quote(typed)}.")
            elif not typed and liked and wanted not in (None, origin):
                self._notes.append(
                    f"{capitalise(liked.name)} reads as {wanted}, but {origin} stands in for that."
                )

    def _sources_of(self, sort: Sort, liked: Liked | None) -> list[Source]:
        sources = []
        for at, slot in enumerate(sort.slots):
            options = self._options if at == sort.lead else self._options.for_another_slot()
            own_like = liked if liked and at == _alike(sort, liked) else None
            if slot.is_real and len(sort.slots) > 1 and not (options.distinct or own_like):
                options = replace(options, allow_repeats=True)  # there are many Kims
            # Slots that are alike share a source, so that two surnames are not one invention twice.
            gender = slot.gender if at == sort.lead or slot.goes_by_gender else None
            key = repr((slot.word, slot.values, gender, slot.community, at == sort.lead, own_like))
            if key not in self._sources:
                self._sources[key] = self._source(slot, options, own_like)
            sources.append(self._sources[key])
        return sources

    def _source(self, slot: Slot, options: GenerateOptions, liked: Liked | None) -> Source:
        model, lexicon, rng = self._model, self._lexicon, self._own_rng()
        if slot.is_by_custom and slot.word != PATRONYMIC:
            return Listed(slot, rng)
        self.budget.spend(0)  # so that the watcher may stop a request of many origins here
        name_filter = self._filter(slot, options)
        likeness = Likeness(liked, lexicon, slot, syllable_counter(model, slot)) if liked else None
        source: Source
        if slot.is_real:
            weights = real_weights(lexicon, slot)
            with np.errstate(divide="ignore"):
                log_weights = likeness.kinship(weights) if likeness else np.log(weights)
            log_weights *= GenerateOptions.temperature / options.temperature  # as is, by default
            source = RealNames(lexicon, options, slot, log_weights, name_filter, rng)
        else:
            source = InventedNames(
                model, lexicon, options, slot, name_filter, rng, self.budget, likeness
            )
        if slot.is_by_custom:
            return Patronymics(source, slot)
        return Alike(source, likeness, slot.is_real) if likeness else source

    def _filter(self, slot: Slot, options: GenerateOptions) -> NameFilter:
        allow_known = options.allow_known or slot.is_real
        may_memorise = len(self._lexicon.names) <= _LARGEST_SMALL_LIST and not allow_known
        syllables = syllable_counter(self._model, slot)
        wanted = cast(range | None, options.syllables)
        spelled_out = " ".join(plain(normalise(text)) for text in options.given(Letters).values())

        def fault(name: str) -> str | None:
            if wanted is not None and syllables(name) not in wanted:
                return "with another number of syllables"
            return slot.fault(name)

        return NameFilter(
            self._lexicon.names,
            allow_known=allow_known,
            min_distance=0 if slot.is_real else options.min_distance,
            unwanted=self._unwanted,
            origin=(self._model.starting_style | slot.values).get("origin", ""),
            allow_rude=options.rude,
            infamous=set(self._lexicon.infamous),
            spelled_out=spelled_out,
            memorised=Memorised(self._model) if may_memorise else None,
            other_fault=fault,
        )

    def _own_rng(self) -> np.random.Generator:
        """So that what one stream gives does not depend on how far the others have gone."""
        return self._rng.spawn(1)[0]


def _alike(sort: Sort, liked: Liked) -> int:
    """In "{surname} {given}", it is the given name that is to be like Akane."""
    for at, blank in enumerate(sort.template.blanks):
        if blank.values.items() <= liked.values.items() and not sort.slots[at].is_by_custom:
            return at
    return sort.lead


def _spellings(words: Sequence[str], alphabet: Alphabet) -> set[str]:
    """Each word as written, and as the model would spell it: José also rules out Jose."""
    written = set(map(normalise, words))
    folded = {"".join(read_typed(word, alphabet).parts) for word in written}
    return (written | folded) - {""}
