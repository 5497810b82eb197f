"""What a small list's model remembers from elsewhere: well-known names, and English words.

Train and Manor are no new dwarves. But Ori is a dwarf's name whoever else has it, so a name is let
through if the list's letter triples find it as likely as they do the list's own names.
"""

from collections.abc import Sequence
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from namignizer.model import bundled, model_file
from namignizer.model.alphabet import unaccented
from namignizer.model.known_names import KnownNames
from namignizer.model.letter_triples import LetterTriples
from namignizer.model.saved_model import SavedModel

_WELL_KNOWN = 100  # births or bearers


class Borrowed:
    def __init__(self, model: SavedModel) -> None:
        self._model = model
        # The nearest is enough, for each bundled model knows the names of those before it.
        self._parent = next((title for title in model.ancestors if title in bundled.IDS), None)

    def among(self, names: Sequence[str]) -> set[str]:
        suspects = [name for name in names if self._is_familiar(unaccented(name))]
        if not suspects:
            return set()
        misfits = self._triples.per_letter(suspects) < self._typical_fit
        return {name for name, is_misfit in zip(suspects, misfits, strict=True) if is_misfit}

    def _is_familiar(self, name: str) -> bool:
        if name in _english_words():
            return True
        if self._parent is None:
            return False
        known, counts = _names_and_counts(self._parent)
        return name in known and counts[known.index(name)] >= _WELL_KNOWN

    @cached_property
    def _triples(self) -> LetterTriples:
        return LetterTriples(self._model.alphabet, self._model.known_names.sample())

    @cached_property
    def _typical_fit(self) -> float:
        return float(np.median(self._triples.per_letter(self._model.known_names.sample())))


@cache
def _english_words() -> frozenset[str]:
    lines = Path(__file__).with_name("english_words.txt").read_text("utf-8").splitlines()
    return frozenset(word for line in lines if not line.startswith("#") for word in line.split())


@cache
def _names_and_counts(model_id: str) -> tuple[KnownNames, np.ndarray]:
    model = model_file.load(bundled.path_of(model_id))
    assert model.records is not None  # every bundled model has them
    return model.known_names, np.bincount(model.records.name_index, model.records.counts)
