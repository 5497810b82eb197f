"""From a request to its names: choose each slot's labels and source, then fill the template."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import islice
from typing import cast

import numpy as np

from namignizer.alphabet import Alphabet, capitalise, normalise, plain
from namignizer.checks import Letters
from namignizer.cultures import count_syllables
from namignizer.errors import TooFewNamesError, phrase, quote
from namignizer.generating.filters import Memorised, NameFilter
from namignizer.generating.inventing import InventedNames
from namignizer.generating.likeness import Alike, Liked, Likeness
from namignizer.generating.real import RealNames, real_weights
from namignizer.generating.slots import PLAIN, Part, Slot, SlotChooser, Source, Template
from namignizer.lexicon.entries import as_count
from namignizer.lexicon.lexicon import Lexicon
from namignizer.model.labels import Origin, Values
from namignizer.model.model_file import SavedModel
from namignizer.model.network import Network, forward_in_any_order
from namignizer.model.typed_names import read_typed
from namignizer.options import GenerateOptions

_LARGEST_SMALL_LIST = 20_000  # from more than this, a network keeps little of its parent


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


class Names(list[GeneratedName]):
    """A list, whose `notes` say where it is not quite what was asked for."""

    notes: tuple[str, ...] = ()


class Generator:
    def __init__(
        self,
        model: SavedModel,
        lexicon: Lexicon,
        unlabelled: Network,
        options: GenerateOptions,
        exclude: Sequence[str],
        block: Sequence[str],
    ) -> None:
        """`exclude` and `block` are the words in the files that those options name."""
        self._model = model
        self._lexicon = lexicon
        self._unlabelled = unlabelled
        self._options = options
        self._rng = np.random.default_rng(cast(int | None, options.seed))
        labels = lexicon.labels
        template = PLAIN if options.template is None else options.template
        self._template = Template.parse(template, labels)
        self._asked = labels.values_meant(options.asked_labels)
        self._liked = [
            Liked(name, model, lexicon, unlabelled, self._asked) for name in options.like or ()
        ]
        self._excluded = _spellings(exclude, model.alphabet)
        self._excluded.update(*(each.spellings for each in self._liked))
        self._notes: list[str] = []
        self._blocked = _spellings(block, model.alphabet)

    def generate(self) -> Names:
        options, template = self._options, self._template
        people = [row for liked in self._liked for row in self._people(liked)] or self._people(None)
        if template.is_one_name and len(people) == 1 and not options.distinct:
            [[source]] = people
            found = [[part] for part in islice(source.names(), options.n)]
            why_short = source.why_short
        else:
            from namignizer.generating.full_names import Assembler  # slow to import

            assembler = Assembler(options, template, self._excluded)
            found, why_short = assembler.assemble(people), assembler.why_short
        names = Names(self._described(found))
        names.notes = tuple(dict.fromkeys(self._notes))
        if len(names) < options.n:
            message = phrase(
                "found only {:,} of {:,} names: {}", len(names), options.n, why_short()
            )
            raise TooFewNamesError(message, names)
        return names

    def _people(self, liked: Liked | None) -> list[list[Source]]:
        """For each sort of person, the source of each slot."""
        options, slots = self._options, self._template.slots
        guessed = liked.values if liked else {}
        # In "{surname} {given}", it is the given name that is to be like Akane.
        alike = next((at for at, own in enumerate(slots) if own.items() <= guessed.items()), 0)
        chooser = SlotChooser(self._model, self._lexicon, guessed, invent=not options.known_only)
        people = [
            row for asked in self._by_people() for row in chooser.people(self._template, asked)
        ]
        for person in people:
            self._note_stand_ins(person, liked)
        return [
            [
                self._source(
                    slot,
                    options.for_a_later_slot() if at else options,
                    liked if at == alike else None,
                )
                for at, slot in enumerate(person)
            ]
            for person in people
        ]

    def _by_people(self) -> list[Values]:
        """An origin may be several peoples, and each name is wholly of one."""
        if "origin" not in self._asked:
            return [self._asked]
        peoples = self._lexicon.labels["origin"].covers(self._asked["origin"])
        return [self._asked | {"origin": people} for people in peoples]

    def _note_stand_ins(self, person: Sequence[Slot], liked: Liked | None) -> None:
        labels, pairs = self._lexicon.labels, self._options.asked_labels
        typed = next((text for key, text in pairs if labels.name_meant(key) == "origin"), None)
        wanted = liked.values.get("origin") if liked else None
        for own, slot in zip(self._template.slots, person, strict=True):
            origin = slot.values.get("origin")
            if origin is None or "origin" in own:
                continue
            if typed and not cast(Origin, labels["origin"]).is_meant_by(origin, typed):
                self._notes.append(f"The wider origin {origin} stands in for {quote(typed)}.")
            elif not typed and liked and wanted not in (None, origin):
                self._notes.append(
                    f"{capitalise(liked.name)} reads as {wanted}, but {origin} stands in for that."
                )

    def _source(self, slot: Slot, options: GenerateOptions, liked: Liked | None) -> Source:
        [rng] = self._rng.spawn(1)  # so that what one source gives does not depend on the others
        lexicon, name_filter = self._lexicon, self._filter(slot, options)
        likeness = Likeness(liked, lexicon, slot, self._syllable_counter(slot)) if liked else None
        if not options.known_only:
            invented = InventedNames(
                self._model, lexicon, options, slot, name_filter, rng, likeness
            )
            return Alike(invented, likeness, are_real=False) if likeness else invented
        weights = real_weights(lexicon, slot)
        with np.errstate(divide="ignore"):
            log_weights = likeness.kinship(weights) if likeness else np.log(weights)
        log_weights *= GenerateOptions.temperature / options.temperature  # as is, by default
        real = RealNames(lexicon, options, slot, log_weights, name_filter, rng)
        return Alike(real, likeness, are_real=True) if likeness else real

    def _filter(self, slot: Slot, options: GenerateOptions) -> NameFilter:
        model, allow_known = self._model, options.allow_known or options.known_only
        may_memorise = len(self._lexicon.names) <= _LARGEST_SMALL_LIST and not allow_known
        syllables, wanted = self._syllable_counter(slot), cast(range | None, options.syllables)
        spelled_out = " ".join(plain(normalise(text)) for text in options.given(Letters).values())
        return NameFilter(
            self._lexicon.names,
            allow_known=allow_known,
            min_distance=options.min_distance,
            exclude=self._excluded,
            block=self._blocked,
            infamous={name for name in self._lexicon.infamous if plain(name) not in spelled_out},
            memorised=Memorised(model) if may_memorise else None,
            has_right_syllables=lambda name: wanted is None or syllables(name) in wanted,
        )

    def _syllable_counter(self, slot: Slot) -> Callable[[str], int]:
        """A list with no origin is said as the style that its training started from."""
        origin = (self._model.starting_style | slot.values).get("origin")
        return cache(partial(count_syllables, origin=origin))

    def _described(self, found: list[list[Part]]) -> list[GeneratedName]:
        options = self._options
        parts = list({part for row in found for part in row})
        log_probs = self._log_probs(parts)
        may_be_known = options.allow_known or options.known_only
        counts = self._counts([p for p in parts if may_be_known and p.name in self._lexicon.names])
        counters = {slot: self._syllable_counter(slot) for slot in {part.slot for part in parts}}
        names = {
            part: GeneratedName(
                self._written(part, part in counts),
                log_probs[part.name],
                known=part in counts,
                syllables=counters[part.slot](part.name),
                count=counts.get(part),
            )
            for part in parts
        }
        if self._template.is_one_name:
            return [names[part] for [part] in found]
        return [self._full_name([names[part] for part in row]) for row in found]

    def _written(self, part: Part, is_known: bool) -> str:
        if is_known:
            return self._lexicon.write(part.name, part.slot.values.get("origin"))
        return self._model.capitals.write(part.name)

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
        names, alphabet = (
            list({part.name for part in parts} - log_probs.keys()),
            self._model.alphabet,
        )
        # A real name may have a letter that the network has not learned.
        readable = [
            name if alphabet.can_spell(name) else "".join(read_typed(name, alphabet).parts)
            for name in names
        ]
        for places, result in forward_in_any_order(self._unlabelled, alphabet, readable):
            own = [names[place] for place in places]
            log_probs.update(zip(own, result.log_probs.tolist(), strict=True))
        return log_probs

    def _counts(self, known: Sequence[Part]) -> dict[Part, float | None]:
        """With the labels that each was chosen for, or if it has no such row, in all."""
        counts: dict[Part, float | None] = {}
        for slot in {part.slot for part in known}:
            own = [part for part in known if part.slot is slot]
            entries = self._lexicon.look_up([part.name for part in own])
            values = slot.required if self._options.known_only else slot.values
            fitting = entries.where(**values)
            totals = np.where(fitting.weights() > 0, fitting.counts(), entries.counts())
            for part, total in zip(own, totals.tolist(), strict=True):
                counts[part] = as_count(total)
        return counts


def _spellings(words: Sequence[str], alphabet: Alphabet) -> set[str]:
    """Each word as written, and as the model would spell it: José also rules out Jose."""
    written = set(map(normalise, words))
    folded = {"".join(read_typed(word, alphabet).parts) for word in written}
    return (written | folded) - {""}
