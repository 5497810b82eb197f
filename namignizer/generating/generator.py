"""From a request to its names: choose each slot's labels and source, then fill the template."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import cast

import numpy as np

from namignizer.alphabet import Alphabet, normalise
from namignizer.cultures import count_syllables
from namignizer.errors import TooFewNamesError, phrase
from namignizer.generating.filters import Memorised, NameFilter
from namignizer.generating.inventing import InventedNames
from namignizer.generating.likeness import Alike, Liked, kinship
from namignizer.generating.real import RealNames, counts_with
from namignizer.generating.slots import PLAIN, Part, Slot, Source, Template, people_for
from namignizer.generating.steering import LARGEST_SMALL_LIST, Steering
from namignizer.model.facts import records_of
from namignizer.model.labels import LabelIds, Origin, filled
from namignizer.model.model_file import SavedModel
from namignizer.model.network import Network, forward_in_any_order
from namignizer.model.typed_names import read_typed
from namignizer.options import GenerateOptions

_KIN = 200  # the real names that guide inventions like one of them


@dataclass(frozen=True, slots=True)
class GeneratedName:
    """A name, and what is known of it. The guide's "Output fields" gives the meaning of each."""

    name: str
    log_prob: float
    known: bool
    syllables: int | None = None
    count: float | None = None

    def __str__(self) -> str:
        return self.name


class Generator:
    def __init__(
        self,
        model: SavedModel,
        unlabelled: Network,
        options: GenerateOptions,
        exclude: Sequence[str],
        block: Sequence[str],
    ) -> None:
        self._model = model
        self._unlabelled = unlabelled
        self._options = options
        self._template = Template.parse(
            PLAIN if options.template is None else options.template, model.labels
        )
        self._asked = model.labels.ids_of(options.asked_labels)
        self._liked = [Liked(name, model, unlabelled, self._asked) for name in options.like or ()]
        self._sources = Sources(model, unlabelled, options, self._liked, exclude, block)

    def generate(self) -> list[GeneratedName]:
        options, template = self._options, self._template
        people = [row for liked in self._liked for row in self._people(liked)] or self._people(None)
        if template.is_one_name and len(people) == 1 and not options.distinct:
            [[source]] = people
            found, why_short = [[part] for part in source.more(options.n)], source.why_short()
        else:
            from namignizer.generating.full_names import (
                Assembler,
            )  # slow to import

            assembler = Assembler(options, template, self._model.alphabet, self._sources.excluded)
            found, why_short = assembler.assemble(people), assembler.why_short
        names = self._described(found)
        if len(names) < options.n:
            message = phrase("found only {:,} of {:,} names: {}", len(names), options.n, why_short)
            raise TooFewNamesError(message, names)
        return names

    def _people(self, liked: Liked | None) -> list[list[Source]]:
        """For each sort of person, the source of each slot."""
        options, slots = self._options, self._template.slots
        guessed = liked.ids if liked else self._model.labels.all_hidden
        # In "{surname} {given}", it is the given name that is to be like Akane.
        alike = next((at for at, own in enumerate(slots) if filled(own, guessed) == guessed), 0)
        return [
            [
                self._sources.for_slot(
                    slot,
                    options.for_a_later_slot() if at else options,
                    liked if at == alike else None,
                )
                for at, slot in enumerate(person)
            ]
            for person in people_for(self._model, self._template, self._asked, guessed)
        ]

    def _described(self, found: list[list[Part]]) -> list[GeneratedName]:
        model, options = self._model, self._options
        parts = list({part for row in found for part in row})
        log_probs = self._log_probs(parts)
        may_be_known = options.allow_known or options.known_only
        counts = self._counts([p for p in parts if may_be_known and p.name in model.known_names])
        counters = {
            ids: self._sources.syllable_counter(ids) for ids in {part.ids for part in parts}
        }
        names = {
            part: GeneratedName(
                model.capitals.write(part.name, part in counts),
                log_probs[part.name],
                known=part in counts,
                syllables=counters[part.ids](part.name),
                count=counts.get(part),
            )
            for part in parts
        }
        if self._template.is_one_name:
            return [names[part] for [part] in found]
        return [self._full_name([names[part] for part in row]) for row in found]

    def _full_name(self, parts: Sequence[GeneratedName]) -> GeneratedName:
        return GeneratedName(
            self._template.fill([part.name for part in parts]),
            sum(part.log_prob for part in parts),
            known=all(part.known for part in parts),
            syllables=parts[0].syllables,
            count=parts[0].count if len(parts) == 1 else None,
        )

    def _log_probs(self, parts: Sequence[Part]) -> dict[str, float]:
        """As a score has them, which is with no label given."""
        log_probs = {part.name: part.log_prob for part in parts if part.log_prob is not None}
        names = list({part.name for part in parts} - log_probs.keys())
        for places, result in forward_in_any_order(self._unlabelled, self._model.alphabet, names):
            own = [names[place] for place in places]
            log_probs.update(zip(own, result.log_probs.tolist(), strict=True))
        return log_probs

    def _counts(self, known: Sequence[Part]) -> dict[Part, float | None]:
        """With the labels that each was chosen for, or if it has no such record, in all."""
        counts: dict[Part, float | None] = dict.fromkeys(known)
        for ids in {part.ids for part in known} if self._model.records else ():
            own = [part for part in known if part.ids == ids]
            records = records_of(self._model, [part.name for part in own], pool_accents=False)
            fitting = np.bincount(records.name_index, records.counts * records.rows_with(ids))
            totals = np.where(fitting > 0, fitting, np.bincount(records.name_index, records.counts))
            for part, total in zip(own, totals.tolist(), strict=True):
                counts[part] = int(total) if total.is_integer() else total
        return counts


class Sources:
    def __init__(
        self,
        model: SavedModel,
        unlabelled: Network,
        options: GenerateOptions,
        liked: Sequence[Liked],
        exclude: Sequence[str],
        block: Sequence[str],
    ) -> None:
        self._model = model
        self._unlabelled = unlabelled
        self._rng = np.random.default_rng(options.seed)
        self._liked_names = {each.name for each in liked}
        self.excluded = _spellings(exclude, model.alphabet) | self._liked_names
        self._blocked = _spellings(block, model.alphabet)

    def for_slot(self, slot: Slot, options: GenerateOptions, liked: Liked | None) -> Source:
        source = (self._real if options.known_only else self._invented)(slot, options, liked)
        if liked is None:
            return source
        syllables = self.syllable_counter(slot.ids)
        return Alike(source, liked, self._model, self._unlabelled, syllables, options.known_only)

    def syllable_counter(self, ids: LabelIds) -> Callable[[str], int]:
        """A list with no origin is said as the style that its training started from."""
        values = self._model.starting_style | self._model.labels.values_of(ids)
        return cache(partial(count_syllables, origin=values.get(Origin().name)))

    def _real(self, slot: Slot, options: GenerateOptions, liked: Liked | None) -> Source:
        model = self._model
        if liked:
            log_weights = self._kinship(slot, liked)
        else:
            with np.errstate(divide="ignore"):
                log_weights = np.log(counts_with(model, slot.counted))
        log_weights *= GenerateOptions.temperature / options.temperature
        name_filter = self._filter(slot, options, lambda name: None)
        return RealNames(model, options, slot.counted, log_weights, name_filter, self._rng)

    def _invented(self, slot: Slot, options: GenerateOptions, liked: Liked | None) -> Source:
        model, kin = self._model, []
        if liked and model.records:
            log_weights = self._kinship(slot, liked)
            if np.isfinite(log_weights).sum() > 2 * _KIN:
                kin = model.known_names.at(np.argpartition(-log_weights, _KIN)[:_KIN])
        steering = Steering(model, self._unlabelled, slot.ids, options.temperature, kin)
        asked_letters = options.asked_letters
        asked_letters.update(
            letter for name in self._liked_names for letter in name if not letter.isascii()
        )
        name_filter = self._filter(slot, options, steering.style_faults(asked_letters))
        return InventedNames(model, options, steering, name_filter, self._rng)

    def _kinship(self, slot: Slot, liked: Liked) -> np.ndarray:
        return kinship(self._model, liked, slot.ids, counts_with(self._model, slot.counted))

    def _filter(
        self, slot: Slot, options: GenerateOptions, style_fault: Callable[[str], str | None]
    ) -> NameFilter:
        model, allow_known = self._model, options.allow_known or options.known_only
        may_borrow = len(model.known_names) <= LARGEST_SMALL_LIST and not allow_known
        syllables, wanted = self.syllable_counter(slot.ids), cast(range | None, options.syllables)
        return NameFilter(
            model.known_names,
            style_fault=style_fault,
            allow_known=allow_known,
            min_distance=options.min_distance,
            exclude=self.excluded,
            block=self._blocked,
            memorised=Memorised(model) if may_borrow else None,
            has_right_syllables=lambda name: wanted is None or syllables(name) in wanted,
        )


def _spellings(given: Sequence[str], alphabet: Alphabet) -> set[str]:
    """Each word as written, and as the model would spell it: José also rules out Jose."""
    written = set(map(normalise, given))
    folded = {"".join(read_typed(word, alphabet).parts) for word in written}
    return (written | folded) - {""}
