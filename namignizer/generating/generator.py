"""From a request to its names: choose each slot's labels and source, then fill the template."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from namignizer.errors import TooFewNamesError
from namignizer.generating.full_names.people import people_for
from namignizer.generating.full_names.template import PLAIN, Template
from namignizer.generating.liked import Liked
from namignizer.generating.request import Request
from namignizer.generating.source import Part, Source
from namignizer.generating.sources import Sources
from namignizer.model.facts import records_of
from namignizer.model.labels.label_set import filled
from namignizer.model.network import Network
from namignizer.model.saved_model import SavedModel
from namignizer.model.spelling import spell_in_any_order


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
    def __init__(self, model: SavedModel, unlabelled: Network, request: Request) -> None:
        self._model = model
        self._unlabelled = unlabelled
        self._request = request
        self._template = Template.parse(
            PLAIN if request.template is None else request.template, model.labels
        )
        self._asked = model.labels.ids_of(request.labels)
        self._liked = [Liked(name, model, unlabelled, self._asked) for name in request.like]
        self._sources = Sources(model, unlabelled, request, self._liked)

    def generate(self) -> list[GeneratedName]:
        request, template = self._request, self._template
        people = [row for liked in self._liked for row in self._people(liked)] or self._people(None)
        if template.is_one_name and len(people) == 1 and not request.distinct:
            [[source]] = people
            found, why_short = [[part] for part in source.more(request.n)], source.why_short()
        else:
            from namignizer.generating.full_names.assembly import (
                Assembler,
            )  # slow to import

            assembler = Assembler(request, template, self._model.alphabet, self._sources.excluded)
            found, why_short = assembler.assemble(people), assembler.why_short
        names = self._described(found)
        if len(names) < request.n:
            message = f"found only {len(names):,} of {request.n:,} names: {why_short}"
            raise TooFewNamesError(message, names)
        return names

    def _people(self, liked: Liked | None) -> list[list[Source]]:
        """For each sort of person, the source of each slot."""
        request, slots = self._request, self._template.slots
        guessed = liked.ids if liked else self._model.labels.all_hidden
        # In "{surname} {given}", it is the given name that is to be like Akane.
        alike = next((at for at, own in enumerate(slots) if filled(own, guessed) == guessed), 0)
        return [
            [
                self._sources.for_slot(
                    slot,
                    request.for_a_later_slot() if at else request,
                    liked if at == alike else None,
                )
                for at, slot in enumerate(person)
            ]
            for person in people_for(self._model, self._template, self._asked, guessed)
        ]

    def _described(self, found: list[list[Part]]) -> list[GeneratedName]:
        model, request = self._model, self._request
        parts = list({part for row in found for part in row})
        log_probs = self._log_probs(parts)
        may_be_known = request.allow_known or request.known_only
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
        for places, spelled in spell_in_any_order(self._unlabelled, self._model.alphabet, names):
            own = [names[place] for place in places]
            log_probs.update(zip(own, spelled.log_probs.tolist(), strict=True))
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
