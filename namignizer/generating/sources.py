"""Setting up the source for a slot: real or invented names, their filter, and any likeness."""

from collections.abc import Callable, Sequence
from functools import cache, partial

import numpy as np

from namignizer.generating.borrowed import Borrowed
from namignizer.generating.filters import NameFilter
from namignizer.generating.full_names.people import Slot
from namignizer.generating.inventing.invented import InventedNames
from namignizer.generating.inventing.steering import LARGEST_SMALL_LIST, Steering
from namignizer.generating.liked import Liked
from namignizer.generating.likeness import Alike, kinship
from namignizer.generating.real import RealNames, counts_with
from namignizer.generating.request import TEMPERATURE, Request
from namignizer.generating.source import Source
from namignizer.generating.syllables import count_syllables
from namignizer.model.alphabet import Alphabet, normalise
from namignizer.model.labels.label_set import LabelIds
from namignizer.model.labels.origin import Origin
from namignizer.model.network import Network
from namignizer.model.saved_model import SavedModel
from namignizer.model.typed_names import read_typed
from namignizer.word_list import WordList

_KIN = 200  # the real names that guide inventions like one of them


class Sources:
    def __init__(
        self, model: SavedModel, unlabelled: Network, request: Request, liked: Sequence[Liked]
    ) -> None:
        self._model = model
        self._unlabelled = unlabelled
        self._rng = np.random.default_rng(request.seed)
        self._liked_names = {each.name for each in liked}
        self.excluded = _spellings(request.exclude, model.alphabet) | self._liked_names
        self._blocked = _spellings(request.block, model.alphabet)

    def for_slot(self, slot: Slot, request: Request, liked: Liked | None) -> Source:
        source = (self._real if request.known_only else self._invented)(slot, request, liked)
        if liked is None:
            return source
        syllables = self.syllable_counter(slot.ids)
        return Alike(source, liked, self._model, self._unlabelled, syllables, request.known_only)

    def syllable_counter(self, ids: LabelIds) -> Callable[[str], int]:
        """A list with no origin is said as the style that its training started from."""
        values = self._model.starting_style | self._model.labels.values_of(ids)
        return cache(partial(count_syllables, origin=values.get(Origin().name)))

    def _real(self, slot: Slot, request: Request, liked: Liked | None) -> Source:
        model = self._model
        if liked:
            log_weights = self._kinship(slot, liked)
        else:
            with np.errstate(divide="ignore"):
                log_weights = np.log(counts_with(model, slot.counted))
        log_weights *= TEMPERATURE / request.temperature
        name_filter = self._filter(slot, request, lambda name: None)
        return RealNames(model, request, slot.counted, log_weights, name_filter, self._rng)

    def _invented(self, slot: Slot, request: Request, liked: Liked | None) -> Source:
        model, kin = self._model, []
        if liked and model.records:
            log_weights = self._kinship(slot, liked)
            if np.isfinite(log_weights).sum() > 2 * _KIN:
                kin = model.known_names.at(np.argpartition(-log_weights, _KIN)[:_KIN])
        steering = Steering(model, self._unlabelled, slot.ids, request.temperature, kin)
        asked_letters = request.constraints.letters()
        asked_letters.update(
            letter for name in self._liked_names for letter in name if not letter.isascii()
        )
        name_filter = self._filter(slot, request, steering.style_faults(asked_letters))
        return InventedNames(model, request, steering, name_filter, self._rng)

    def _kinship(self, slot: Slot, liked: Liked) -> np.ndarray:
        return kinship(self._model, liked, slot.ids, counts_with(self._model, slot.counted))

    def _filter(
        self, slot: Slot, request: Request, style_fault: Callable[[str], str | None]
    ) -> NameFilter:
        model, allow_known = self._model, request.allow_known or request.known_only
        may_borrow = len(model.known_names) <= LARGEST_SMALL_LIST and not allow_known
        syllables, wanted = self.syllable_counter(slot.ids), request.syllables
        return NameFilter(
            model.known_names,
            style_fault=style_fault,
            allow_known=allow_known,
            min_distance=request.min_distance,
            exclude=self.excluded,
            block=self._blocked,
            borrowed=Borrowed(model) if may_borrow else None,
            has_right_syllables=lambda name: wanted is None or syllables(name) in wanted,
        )


def _spellings(given: WordList, alphabet: Alphabet) -> set[str]:
    """Each word as written, and as the model would spell it: José also rules out Jose."""
    written = set(map(normalise, given.read()))
    folded = {"".join(read_typed(word, alphabet).parts) for word in written}
    return (written | folded) - {""}
